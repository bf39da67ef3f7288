"""When a file last changed in any way. Unlike the modification time, no editor puts it back."""

import os
import sys

if sys.platform == "win32":
    import _winapi
    import ctypes
    from ctypes import wintypes

    _READ_ATTRIBUTES, _SHARE_ALL, _BASIC_INFO = 0x80, 7, 0
    _information = ctypes.WinDLL("kernel32").GetFileInformationByHandleEx
    _information.argtypes = wintypes.HANDLE, ctypes.c_int, wintypes.LPVOID, wintypes.DWORD

    def change_time(path: str | os.PathLike[str], status: os.stat_result) -> int:
        """Here `st_ctime` is the creation time. It has to do where there is no other, as on FAT."""
        # FILE_BASIC_INFO: the times of creation, access, writing and change, then attributes.
        times = (ctypes.c_int64 * 5)()
        try:
            handle = _winapi.CreateFile(
                os.fspath(path), _READ_ATTRIBUTES, _SHARE_ALL, 0, _winapi.OPEN_EXISTING, 0, 0
            )
        except OSError:
            return status.st_ctime_ns
        _information(handle, _BASIC_INFO, times, ctypes.sizeof(times))
        _winapi.CloseHandle(handle)
        return 100 * times[3] - 11_644_473_600 * 10**9 if times[3] else status.st_ctime_ns

else:

    def change_time(path: str | os.PathLike[str], status: os.stat_result) -> int:
        return status.st_ctime_ns
