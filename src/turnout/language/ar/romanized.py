from turnout.language.en import romanized as en
from turnout.language.packs import table, vocabulary


class Romanized(en.Romanized):
    """Arabizi, as it is typed in Egypt, the Levant, the Gulf and the Maghreb. Keys are in normalised spelling."""

    letters = table("""
        ا = a, 2, 2a | ب = b | ت = t | ث = th | ج = j, g, dj | ح = 7, h | خ = 5, kh | د = d | ذ = th, dh, z | ر = r
        ز = z | س = s | ش = sh, ch | ص = s, 9 | ض = d, dh | ط = t, 6 | ظ = z, dh, th | ع = 3 | غ = gh, 8 | ف = f
        ق = q, 2, 9, 8 | ك = k | ل = l | م = m | ن = n | ه = h | و = w, o, u, ou | ي = y, i, e, ei, ai | ء = 2
    """)
    rare_letters = table("""
        ا = e | ث = t, s | ذ = d | ز = s | ض = th | ظ = d | ع = a | ق = k, g | ش = 4 | ي = 2 | ك = ch
    """)
    first_letters = table("ا = a, e, i, o, u, 2 | و = w, ou | ي = y")
    last_letters = table("ه = a, e, ah, eh, et, at, it, o, u | ي = a | ء = -")
    loan_letters = table("""
        ب = p | ف = v, ph | ك = c, ck, q | س = c | كس = x | ا = o, u, i | ي = a | غ = g | تش = ch | شن = tion | ق = c
        ع = o, i, e, u
    """)
    sure = table("""
        عايز = 3ayez, 3ayz, 3aiz, 3ayiz, ayez, ayz | عايزه = 3ayza, 3aiza, ayza | عاوز = 3awez, 3awz, awez, 3awza
        بدي = baddi, badde, baddy, bade, badi, biddi, bidi, bedi, beddi, bedde, bdi, bde | بدنا = badna, bidna, bedna
        ابغي = abgha, abga, ab8a, abghi, abghaa | بغيت = bghit, bghiit, b8it | اريد = areed, ureed, orid, oreed
        ممكن = momken, mumkin, momkn, mmkn, momkin, mumken | محتاج = me7tag, m7tag, mehtag, mohtag, mehtaj, muhtaj
        لازم = lazem, lazim, lazm | ينفع = yenfa3, ynf3, yinfa3 | فيني = fini, feeni, fiye | بقدر = ba2dar, b2dar
        اقدر = a2dar, agdar, aqdar | بكره = bokra, bukra, bokrah, bukrah, bkra, boukra, bacher, bachir
        غدا = ghadan, ghedda, ghodwa, ghdwa | اليوم = elyom, alyom, lyom, lyoum, elyoum, alyoum, ilyom, elyawm, alyawm
        النهارده = elnaharda, enaharda, ennaharda, naharda, nahrda, elnhrda, enharda, elnharda, innaharda
        امبارح = embare7, embareh, mbare7, mbereh, mbere7, emberi7, imbare7 | يوم = youm, yoom, yawm
        يومين = yomen, yomein, youmen, youmein, yomain | ايام = ayam, ayyam, iyam, teyam | الليله = elleila, ellela
        ساعه = sa3a, se3a, sa3ah, sa3et, sa3t, s3a, saa3a | الساعه = essa3a, issa3a, assa3a, esa3a, ese3a
        ساعتين = sa3ten, sa3tein, se3ten, se3tein | دقيقه = de2i2a, d2i2a, da2i2a, dagiga, daqiqa, di2i2a, de2ee2a
        اسبوع = esbou3, osbou3, usbu3, esbo3, osbo3, isbu3, esboo3, usboo3, osboo3 | شهر = shahr, shaher, chahr
        بعد = ba3d, b3d, ba3ed, ba3ad | قبل = 2abl, 2abel, qabl, gabl, abl | صبح = sob7, sub7, sobh, subh, sobo7, sb7
        ظهر = dohr, duhr, dhohr, dohor, duhur, doher, zohr, thuhr | بالليل = bellel, belel, belleil, billeil, bilail
        خميس = khamis, khamees, khames, 5amis, 5amees, 5ames | جمعه = gom3a, jom3a, jum3a, jem3a, gomaa, jumaa, juma
        سبت = sabt, sebt, sabet | اتنين = etnen, etnein, itnen, itnein, etneen, tnen, tnein, tanen, tanein
        اثنين = ithnain, ethnain, ithnein, ethnen, athnain, thnain, thnen | تلاته = talata, tlata, tlete, tlate, talta
        ثلاثه = thalatha, thlatha | الثلاثاء = thulatha, thulathaa, taleta | اربعه = arba3a, arb3a, orb3a, arbaa
        خمسه = khamsa, khamse, 5amsa, 5amse, khamseh | سته = setta, sitta, sitte, sette | سبعه = sab3a, saba3a
        تمانيه = tamanya, tamania, tmene, tmenye, tmanya, tamnya | تسعه = tes3a, tis3a | عشره = 3ashra, 3ashara, 3achra
        واحد = wa7ed, wa7d, wa7id, wahad, wa7ad | واحده = wa7da, wahda, we7de, wa7de | عشرين = eshreen, ishreen, eshrin
        ربع = rob3, rub3, reb3, robo3 | الجاي = elgay, eljay, eljey | لا = la2, la2a, laa, laa2 | مش = msh, mush, mosh
        ايوه = aywa, aiwa, aywah, aiwah, ayiwa, ayoa, eywa | نعم = na3am, naam | تمام = tamam, tmam, tamem, tamaam
        اكيد = akeed, akid, aked | ماشي = mashi, mashy, meshi | طيب = tayeb, tayyeb, tayb, tyb | خلاص = khalas, 5alas
        شكرا = shukran, shokran, chokran, choukran, shokrn | يلا = yalla, yallah | مرحبا = marhaba, mar7aba
        سمحت = sama7t, samaht, sm7t, sma7t, sama7ti | فضلك = fadlak, fadlek, fadlik | معليش = ma3lesh, maalesh, ma3lish
        عليكم = alaikum, aleikum, alaykum, 3alaikum, 3aleko, 3alekom | قصدي = 2asdi, asdi, asdy, 2asdy, qasdi, gasdi
        فين = feen, fein | وين = wein, wain, ween | امتي = emta, imta, emtan, aymta, emtaa | ازاي = ezay, ezzay, izzay
        كيف = keef, kif, kaif | ليش = leish, lesh, laish | ليه = leih | شو = shou, shu, chou | ايش = eish, esh, aish
        وش = wesh, wsh | شنو = shno, shnu, shinu, chno | بكام = bkam, bekam, bikam | هل = wach
        قديش = 2adesh, adesh, addesh, adeish, 2addeish, ade, adde, adeh | شحال = ch7al, chhal, sh7al
        علي = 3ala, 3la | عن = 3an | مع = ma3, ma3a, m3a | عندي = 3andi, 3ndi, 3endi, 3ande, 3andy, 3ndy, 3indi
        عندكم = 3andkom, 3andko, 3ndkm, 3andoko, 3endkon, 3ndkom, 3indkum | اللي = elli, illi, elly, yalli, yali
        عشان = 3ashan, 3shan, ashan, 3alashan | كمان = kaman, kamen, kman | لكن = laken, lakin | تاني = tany
        دلوقتي = delwa2ti, delwa2ty, dlw2ty, dilwa2ti | الحين = al7een, alheen, el7een | هلق = halla2, hala2
        لسه = lessa, lesa, lissa | مفيش = mafish, mafesh, mafeesh | مافي = mafi | بلاش = balash | بدل = badal
        اسمي = esmi, ismi, esmy, esme, isme, ismy | باسم = besm, bism, b2esm, be2esm, bi2ism | اسم = esm, ism, esem
        رقم = ra2m, rakam, raqam, ra2am, ragam, rqm | رقمي = ra2mi, rakami, raqami, ra2ami, rakamy, ra2me
        الغي = alghi, alghy, elghi, elghy, algi, al8i, el8i, ilghi, laghi, nlghi | الغاء = elgha2, ilgha2, ilghaa
        الغيه = alghih, elghih, elghiha, alghiha, elgheh | احجز = a7gez, ahgez, a7jez, ahjez, e7gez, e7joz, ahjiz, a7gz
        حجز = 7agz, hagz, 7ajz, hajz, 7ajez | حجزي = 7agzi, hagzi, 7ajzi, hajzi, 7agzy, hagzy
        موعد = maw3ed, maw3ad, mow3ed, mawid, mawed | ميعاد = ma3ad, me3ad, mi3ad | طلبي = talabi, talaby, talabe
        اغير = aghayar, aghayyar, aghayer, a8ayar | غير = ghayar, ghayer, ghayyer, ghair, gheir, gher
        خليها = khaliha, khalliha, 5aliha, khaleha, 5alleha | خليه = khalih, khallih, 5alih, khaleh, khalleh, 5aleh
        اكلم = akalem, akallem, akalim, aklm | احكي = e7ki, a7ki, ehki, e7ke, ehke | حد = 7ad, 7add | حدا = 7ada
        فلوس = flous, floos, feloos, fulus, folos | فلوسي = flousi, floosi, flosy, felousi | مصاري = masari
        بتاعي = beta3i, bta3i, bta3y, beta3y | تبعي = taba3i, taba3e | حقي = 7agi, 7aggi | ديالي = dyali, diali
        جنيه = geneh, gneh, gneih, geneih | اخر = akher, a5er, akhir, e5er | اول = awel, awal, awwal, 2awel
        استني = estana, estanna, istanna | غلط = ghalat | ابعت = eb3at, ab3at | ارجع = araga3, araje3, arag3, raje3
    """)
    weak = table("""
        انا = ana | انت = enta, inta, enti | هو = howa, huwa, howe | هي = heya, hiya, hiye | و = w, we, wa, wi, ou, o, u
        في = fi, fe, fy, f, fee | فيه = fih, feh, feeh | من = men, mn | ب = b, bi | ل = l, li, le | لي = ly, lia, liya
        لا = la, lah | ما = ma | مش = mesh, mish | مو = mo, mu, mob, mub | لو = law, lw, lau | اذا = eza, iza, itha
        او = aw | ولا = wala, walla | بس = bas, bs, bass | يا = ya | ده = da, dah | دي = di, de, dy | هذا = hatha, hada
        هيدا = hayda, haida | ايه = eh, eih | اه = ah | كم = kam | فين = fen | وين = wen | ليه = leh | متي = mata
        ابي = abi, aby, abe | ودي = wedi, widi | فيك = fik, feek | شو = sho | يوم = yom | ليل = lel, leil, lail, layl
        نص = nos, noss, nus, nuss | تلت = telt, tilt | الا = ella, illa, ela | حد = had | احد = ahad, a7ad
        تلات = talat, tlat, talaat | اربع = arba3, arbe3, arb3 | مسا = masa | عصر = 3asr, asr, 3aser | صباحا = saba7an
        جاي = gay, gai, jay, jey, jaye, gaya, gayy, jai | ميه = meya, miya, mia, miye, meyya, mit | الف = alf
        الاف = alaf | الفين = alfen, alfein, alfain | ميتين = meten, miten, mitein, metein | تاني = tani, tene
        ع = 3a | السلام = salam, assalamu, asalam, salamo | كل = kol, kul, kel | شي = shi, shay, chi | طب = tab
        كده = keda, kda | رجاء = raja2 | ريال = rial | اهلا = ahlan | الله = allah | والله = wallah, walahi
    """)
    answers = table("""
        ايوه = aywan, ewa, iwa, aywaa, aiwaa, eywah | اي = ee, eh, ei, ey, eeh, ih, iyeh, iyah, eih, aih, eyh, ay
        نعم = n3am | اكيد = ekid, akyd, 2akid | طبعا = tab3an, taban, tb3n | ابشر = abshir, absher | وي = oui
        موافق = mwafe2, mwafeq, mowafe2, mowafeq, muwafiq, mwaf2, mwaf2a | حاضر = 7ader, 7adir, hader
        ياريت = yaret, yareet | ريت = ret, reet | تمام = tmm | ماشي = meshe, mashe, mechi | زين = zain, zein, zen, zeen
        واخا = wakha, wa5a, waxa | باهي = bahi, behi | صافي = safi | تم = tam | طيب = tayyib, 6ayeb, tayib | يلا = yala
        توكل = twakal, tawakal, tawakkal, twakkal, etwakel | بركه = barakat, barket | اكد = akked, 2aked, akkid
        كمل = kamel, kammel, kamil, kammil | ثبت = sabbet, thabet, thabbet, sabbit | سوي = sawi, sawwi | صح = sa7, sah
        مظبوط = mazbout, mazboot, mazbut, mzbot, mazbot, madbout | بالظبط = bezabt, bzabt, belzabt, bizzabt
        ممتاز = mumtaz, momtaz | حلو = 7elo, 7elw, 7ilo, 7elu, helw, 7lo | كويس = kwayes, kwayyes, kowayes
        منيح = mni7, mnee7, mnih | مزيان = mezyan, mzyan | جميل = gamil, jamil, gameel | قشطه = ishta, eshta, 2eshta
        مناسب = monaseb, munasib, mnaseb | ميه = meya, miye, mia | مشكله = mushkila, moshkle, meshkle, moshkela
        مرسي = merci, mersi | تسلم = teslam, tislam | يسلمو = yeslamo, yislamo | مشكور = mashkoor | الله = allah
        انشالله = inshallah, inshalla, nshalla, insha2allah, isa, nchalah | والله = wallah, walla | خلاص = khlas, khalas
        حبيبي = habibi, 7abibi, habibti, 7bibi | باشا = basha | اخي = akhi, a5i | عافاك = 3afak | و = w | ده = da
        العافيه = 3afye, 3afya, 3afieh | انا = ana | كده = kda, keda, kida | هيك = hek, heik, hayk | هذا = hada
        كله = kolo, kollo, kello | كل = kul, kol | شي = shi | كتير = ktir, kteer | اوي = awi, awy, 2awi | جدا = gedan
        في = fi, fe | لي = li, ly | لا = la, lala | ما = ma | مش = mesh, mish | مو = mo, mu, mub | بلا = bala
        بدون = bedoon, bidun | ابدا = abadan | لو = law, lw | اذا = iza, eza, itha, etha, ida, ila | بشرط = bshart
        لما = lama, lamma | بس = bas, bass, bs | لكن = walakin | بعدين = ba3den, ba3dein, ba3deen, b3den | ولا = wala
        شوي = shway, shwaya, shwai | خليني = khalini, 5alini, khalleeni | يمكن = yemken, yimkin, ymkn | مدري = madri
        يعني = ya3ni | خلي = khali, 5ali, khalli | احسن = a7san | تاني = tani, thani | غالي = ghali, 8ali | لحظه = la7za
        استني = stana | اصبر = osbor | غلط = 8alat | كنسل = kansel, kanselo | حول = 7awel, 7awwel | كم = kam, km
        احجز = e7jez, e7jiz, i7jiz, ehjez, ehgez, e7jezli, e7gezly, e7gezli, e7jezo | وين = wen | فين = fen | هل = hal
        سيدي = sidi | يسلمو = ysallemon, ysalmo, yslmo | مشكور = mashkour | الله = alla | لله = lillah
        ال = el, al, il, l | جزيلا = jazeelan, jazilan, gazilan | مشاكل = mashakel, machakil | يعطيك = ya3tik, ya3teek
        اي = ayy, ayeh, eyeh, hayh | مليح = mli7, mlih | بزاف = bzaf, bezzaf | برشا = barcha, barsha | وايد = wayed
        ياعم = ya3am, ya3m | ياخي = ya5i, yakhi
        شو = sho | ليه = leh | مرتين = marten, martein | مرات = marat | السعر = se3r, si3r | العنوان = 3enwan, 3onwan
    """)
    answers_like_english = table("اه = ah, aah, ahh")
    articles = table("""
        ال = el, al, il, l, ul | بال = bel, bil, bl, bal | لل = lel, lil, ll, lal | عال = 3al, 3l | وال = wel, wil, wl
        في ال = fel, fil, fl | هال = hal
    """)
    lone_articles = table("ال = the | بال = ب | لل = الي | عال = علي | وال = و | في ال = في | هال = هذا")
    definite = table("اربعه = اربعاء | اربع = اربعاء | تلاته = ثلاثاء | تلات = ثلاثاء | ثلاثه = ثلاثاء | حد = احد")
    everyday = vocabulary(
        "موظف موظفة انسان بني ادم بشري حقيقي شخص مدير مسؤول خدمة عملاء زباين دعم اتكلم كلم حولني وصلني شكوى اشتكي",
        "زفت سيئة سيء وحشة نصب نصابين حرامية زهقت مهزلة مقبول محدش يرد طلب طلبية اوردر وصل يوصل موصلش توصيل شحن",
        "عنوان شارع مدينة سعر اسعار حساب رصيد فاتورة بطاقة كارت دفع ادفع تحويل احول حول ارجاع استرجاع ابدل تغيير",
        "اعدل ااجل تاجيل انقل اعرف اشوف اطلب اشتري اضيف مواعيد موعد حجز دكتور دكتورة تلفون موبايل مفتوح تفتحوا",
        "فاتحين تقفلوا تسكروا مكان موقع كبير صغير وسط ابيض اسود احمر ازرق اخضر مشكلة مساعدة حاجة نفرات نفر",
    )
    prefixes = vocabulary("ا ن ت ي ب ل و بت بي")
    suffixes = vocabulary("ي ك ه ها نا كم لي ني ات ين وا تي")
