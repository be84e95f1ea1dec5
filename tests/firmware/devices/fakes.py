"""Stand-ins for the lowest layer: an OLED chip on its bus, a webcam, and the loop's inbox."""

import errno
import queue
import threading
from contextlib import contextmanager
from unittest import mock

from PIL import Image

PATIENCE = 30  # seconds: only a failing test waits this long

# How many bytes follow each command that takes any, from the chips' data sheets.
ARGUMENTS = dict.fromkeys((0x81, 0x8D, 0xA8, 0xD3, 0xD5, 0xD9, 0xDA, 0xDB), 1)
SSD_ARGUMENTS = ARGUMENTS | {0x20: 1, 0x21: 2, 0x22: 2}


class Chip:
    """Decodes commands and data into pixels, as an SSD1306 or SH1106 does. It is its own I2C bus."""

    def __init__(self, kind="ssd1306", address=0x3C):
        self.sh1106 = kind == "sh1106"
        self.address = address
        self.traffic = 0
        self.change = threading.Condition()
        self.plug_in()

    def plug_in(self):
        """Power-on: dark, in page addressing, with noise in its memory."""
        self.plugged, self.lit, self.pump, self.horizontal = True, False, False, False
        self.contrast = 0x7F
        self.memory = [bytearray(b"\x5a" * 132) for _ in range(8)]
        self.column, self.page, self.columns, self.pages = 0, 0, (0, 127), (0, 7)

    def unplug(self):
        self.plugged = self.lit = False

    def write_i2c_block_data(self, address, mode, values):
        if not self.plugged or address != self.address:
            raise OSError(errno.EREMOTEIO, "Remote I/O error")
        self.receive(mode == 0x40, values)

    def i2c_rdwr(self, message):
        mode, *values = message
        self.write_i2c_block_data(message.addr, mode, values)

    def close(self):
        pass

    def receive(self, is_data, values):
        with self.change:
            self.traffic += len(values) + 1
            values = list(values)
            while values:
                first = values.pop(0)
                if is_data:
                    self._store(first)
                else:
                    count = (ARGUMENTS if self.sh1106 else SSD_ARGUMENTS).get(first, 0)
                    self._obey(first, [values.pop(0) for _ in range(count)])
            self.change.notify_all()

    def _obey(self, code, arguments):
        if code in (0xAE, 0xAF):
            self.lit = code == 0xAF and self.pump
        elif code == 0x8D:
            self.pump = arguments == [0x14]
        elif code == 0x81:
            (self.contrast,) = arguments
        elif code == 0x20 and not self.sh1106:
            self.horizontal = arguments == [0]
        elif code == 0x21 and self.horizontal:
            self.columns, self.column = arguments, arguments[0]
        elif code == 0x22 and self.horizontal:
            self.pages, self.page = arguments, arguments[0]
        elif not self.horizontal:
            if code < 0x10:
                self.column = self.column & 0xF0 | code
            elif code < 0x20:
                self.column = self.column & 0x0F | (code & 0x0F) << 4
            elif 0xB0 <= code <= 0xB7:
                self.page = code - 0xB0

    def _store(self, byte):
        self.memory[self.page][self.column] = byte
        self.column = (self.column + 1) % 132
        if self.horizontal and self.column > self.columns[1]:
            self.column = self.columns[0]
            self.page = self.page + 1 if self.page < self.pages[1] else self.pages[0]

    def picture(self):
        """What is in its memory, lit or not."""
        margin = 2 * self.sh1106
        pixels = (255 * (self.memory[y // 8][x + margin] >> y % 8 & 1) for y in range(64) for x in range(128))
        return Image.frombytes("L", (128, 64), bytes(pixels)).convert("1")

    def shows(self, image):
        return self.lit and self.picture().tobytes() == image.tobytes()

    def wait_until(self, condition):
        with self.change:
            assert self.change.wait_for(condition, PATIENCE)


@contextmanager
def fake_webcam(picture):
    """cv2.VideoCapture, which reports trouble only by returning False, or by not returning."""
    usb = mock.Mock(plugged=True, picture=picture, may_read=threading.Event())
    usb.may_read.set()
    usb.isOpened = lambda: usb.plugged
    usb.read = lambda: (usb.may_read.wait() and usb.plugged, usb.picture)
    with mock.patch("firmware.devices.camera.sources.Webcam.__init__.__defaults__", (lambda number: usb,)):
        yield usb
    usb.may_read.set()


class Inbox(queue.SimpleQueue):
    def next(self, *kinds):
        """Waits for the next event, or for the next of these kinds."""
        while True:
            event = self.get(timeout=PATIENCE)
            if not kinds or isinstance(event, kinds):
                return event

    def drain(self):
        return [self.get() for _ in range(self.qsize())]
