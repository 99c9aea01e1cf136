"""Talks to the Go program in tools/kubelet, from any number of threads."""

import itertools
import json
import subprocess
import threading
from concurrent.futures import Future

from support import TOOLS

LONGEST_ACTION = 300


class Kubelet:
    def __init__(self, stack, arguments, env, log):
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": log}
        command = [TOOLS / "live/kubelet", *arguments]
        self.process = stack.enter_context(subprocess.Popen(command, env=env, text=True, **pipes))
        stack.callback(self.process.kill)
        self.log, self.numbers, self.pending = log, itertools.count(), {}
        self.writing = threading.Lock()
        threading.Thread(target=self.read_replies, daemon=True).start()

    def read_replies(self):
        for line in self.process.stdout:
            reply = json.loads(line)
            self.pending.pop(reply["id"]).set_result(reply)
        for waiting in list(self.pending.values()):
            with open(self.log.name) as log:
                waiting.set_result({"error": "the kubelet ended:\n" + log.read()[-3000:]})

    def ask(self, action, scope, **details):
        with self.writing:
            number = next(self.numbers)
            self.pending[number] = waiting = Future()
            request = {"id": number, "action": action, "scope": scope, **details}
            print(json.dumps(request), file=self.process.stdin, flush=True)
        reply = waiting.result(LONGEST_ACTION)
        if "error" in reply:
            raise RuntimeError(f"{action}: {reply['error']}")
        return reply["result"]
