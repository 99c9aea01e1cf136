"""usage: unprivileged.py COMMAND...

Runs a command as root of new user, network, process and mount namespaces. Outside them it is a user
with no rights, since a kubelet that is really root changes the machine's sysctls and control
groups. All that the command starts ends with it.
"""

import ctypes
import os
import subprocess
import sys
from pathlib import Path

from support import PROGRAM, ROOT, TOOLS

CLONE_NEWNS, CLONE_NEWUSER = 0x20000, 0x10000000
USERS = "0 100000 65536\n"
NAMESPACES = "--net --pid --mount-proc --uts --ipc --cgroup --kill-child".split()
# That user may have no way into root's home, so these folders are shown to it here.
SHOWN = {"/mnt/checkout": ROOT, "/mnt/tools": TOOLS, "/mnt/build": PROGRAM.parent}
ENV = {
    "PATH": "/usr/sbin:/usr/bin:/sbin:/bin",
    "PYTHONPATH": "/mnt/checkout/tests:/mnt/checkout/tests/live",
    "HOOK2WAVE": f"/mnt/build/{PROGRAM.name}",
    "HOOK2WAVE_TOOLS": "/mnt/tools",
    "HOOK2WAVE_ISOLATED": "unprivileged",
}


def unshare(flag):
    libc = ctypes.CDLL(None, use_errno=True)
    if libc.unshare(flag):
        raise OSError(os.strerror(ctypes.get_errno()))


def show_folders():
    unshare(CLONE_NEWNS)
    subprocess.run(["mount", "--make-rprivate", "/"], check=True)
    handles = {place: os.open(folder, os.O_PATH) for place, folder in SHOWN.items()}
    subprocess.run(["mount", "-t", "tmpfs", "none", "/mnt"], check=True)
    for place, handle in handles.items():
        source = f"/proc/{os.getpid()}/fd/{handle}"
        subprocess.run(["mount", "--no-canonicalize", "--mkdir", "-B", source, place], check=True)
    os.chdir("/mnt/checkout")


def give_up_rights():
    """Only a process outside a user namespace can map more than one user into it."""
    inside = os.getpid()
    is_inside, say_so = os.pipe()
    if not (mapper := os.fork()):
        os.close(say_so)
        if os.read(is_inside, 1):
            for name in ("uid_map", "gid_map"):
                Path(f"/proc/{inside}/{name}").write_text(USERS)
        os._exit(0)
    unshare(CLONE_NEWUSER)
    os.write(say_so, b"!")
    os.waitpid(mapper, 0)
    os.setgroups([])
    os.setgid(0)
    os.setuid(0)


try:
    show_folders()
    give_up_rights()
    subprocess.run(["unshare", *NAMESPACES, "true"], check=True, env=ENV)
except (OSError, subprocess.CalledProcessError) as error:
    sys.exit(
        f"the container tests do not start without namespaces of their own: {error}\n"
        "they need root, and a kernel that lets it make a user namespace"
    )
kept = {name: os.environ[name] for name in ("LOGS", "FAILFAST") if name in os.environ}
os.execvpe("unshare", ["unshare", *NAMESPACES, *sys.argv[1:]], ENV | kept)
