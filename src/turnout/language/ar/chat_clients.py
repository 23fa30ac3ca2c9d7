from turnout.language.en import chat_clients as en


class InChatClients(en.InChatClients):
    passed_on = "وصلت رسالتك إلى فريقنا. سيظهر ردّهم هنا عندما تكتب في المرة القادمة."
