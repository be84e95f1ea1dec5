"""Started by `process.py`, with the descriptors of its line and of the shared memory."""

import ctypes
import logging
import os
import signal
import sys
from multiprocessing.connection import Connection

from firmware.devices.camera.child.driver import serve

PR_SET_PDEATHSIG = 1

if __name__ == "__main__":
    ctypes.CDLL(None).prctl(PR_SET_PDEATHSIG, signal.SIGKILL)  # never outlive the tray, even in a hang
    logging.getLogger().addHandler(logging.NullHandler())  # the tray logs each trouble, and only once
    serve(Connection(int(sys.argv[1])), int(sys.argv[2]))
    os._exit(0)  # picamera2's exit hook would try again to close a camera that failed
