"""The process that has picamera2, and nothing else.

libcamera holds the GIL while it waits, and with a loose ribbon it can wait for ever. So the tray keeps it in
a process that it can do without. That process loads no OpenCV, and inherits no pins.
"""
