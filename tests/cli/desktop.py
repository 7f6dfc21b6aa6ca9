"""What a desktop does to a window and xdotool cannot, done through Xlib."""

import ctypes
from ctypes import c_char_p, c_int, c_long, c_void_p

# An XEvent is 24 longs, with each field that is used here at the start of one.
Event = c_long * 24
SELECTION_REQUEST, SELECTION_NOTIFY, CLIENT_MESSAGE = 30, 31, 33
NORMAL_STATE, ICONIC_STATE = 1, 3
XDND_VERSION = 5


class Desktop:
    def __init__(self, display_name):
        self.xlib = ctypes.CDLL("libX11.so.6")
        self.xlib.XOpenDisplay.restype = c_void_p
        self.display = c_void_p(self.xlib.XOpenDisplay(display_name.encode()))
        assert self.display

    def call(self, name, *arguments):
        function = getattr(self.xlib, name)
        function.restype = c_int  # X's ids have 29 bits
        return function(self.display, *(c_long(each) if isinstance(each, int) else each for each in arguments))

    def atom(self, name):
        return self.call("XInternAtom", c_char_p(name.encode()), 0)

    def send(self, window, kind, *fields):
        self.call("XSendEvent", window, 0, 0, Event(kind, 0, 0, 0, *fields))
        self.call("XSync", 0)

    def tell(self, window, message, *data):
        self.send(window, CLIENT_MESSAGE, window, self.atom(message), 32, *data)

    def close(self, window):
        self.tell(window, "WM_PROTOCOLS", self.atom("WM_DELETE_WINDOW"))

    def set_minimised(self, window, is_minimised):
        name, state = self.atom("WM_STATE"), (c_long * 2)(ICONIC_STATE if is_minimised else NORMAL_STATE)
        self.call("XChangeProperty", window, name, name, 32, 0, state, 2)
        self.call("XUnmapWindow" if is_minimised else "XMapWindow", window)
        self.call("XSync", 0)

    def drop(self, window, path):
        """Drops a file as a file manager does, and returns once the window has asked for its name."""
        source = self.call("XCreateSimpleWindow", self.call("XDefaultRootWindow"), 0, 0, 1, 1, 0, 0, 0)
        self.call("XSetSelectionOwner", self.atom("XdndSelection"), source, 0)
        self.tell(window, "XdndEnter", source, XDND_VERSION << 24, self.atom("text/uri-list"))
        self.tell(window, "XdndDrop", source)
        request = Event()
        while request[0] & 0xFF != SELECTION_REQUEST:
            self.call("XNextEvent", request)
        requestor, selection, target, name, time = request[5:10]
        uri = f"{path.as_uri()}\r\n".encode()
        self.call("XChangeProperty", requestor, name, target, 8, 0, c_char_p(uri), len(uri))
        self.send(requestor, SELECTION_NOTIFY, requestor, selection, target, name, time)
