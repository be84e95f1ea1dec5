"""picamera2 imports this for previews on a monitor. Debian does not have it, and the tray shows none."""


class AnyFormat:
    def __getattr__(self, name: str) -> str:
        return name


PixelFormats = AnyFormat()
