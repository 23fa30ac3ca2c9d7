def init_command() -> None:
    raise NotImplementedError
