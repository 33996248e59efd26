"""`make chat` and `make serve`: Rasa on a trained demo, with the action server running meanwhile."""

from __future__ import annotations

import argparse
import signal
import subprocess
import sys

from bot.servers import DEMOS, ENVIRONMENT, HOST, RASA, action_server, free_port

_HINTS = {
    "zh": "加拿大总理是谁 → 他老爸是谁 | 故宫几点开门 → 门票多少钱 | 明天北京天气怎么样 → 上海呢",
    "en": "Who wrote Emma? → When was she born? | What is the population of Canada? → What about China?",
}


def main() -> int:
    parser = argparse.ArgumentParser(prog="python -m bot.demo", description=__doc__)
    parser.add_argument("mode", choices=["chat", "serve"])
    parser.add_argument("--bot", choices=DEMOS, default="zh")
    parser.add_argument("--port", type=int, default=5005, help="for serve (default: 5005)")
    options = parser.parse_args()
    for name in (signal.SIGTERM, signal.SIGHUP):
        signal.signal(name, lambda number, _: sys.exit(128 + number))
    print(f"Try: {_HINTS[options.bot]}", flush=True)
    if options.mode == "serve":
        print(f"Once Rasa is up, open http://{HOST}:{options.port}/webhooks/rest/chat", flush=True)
    command, port = ("run", options.port) if options.mode == "serve" else ("shell", free_port())
    with action_server(DEMOS[options.bot]) as endpoints:
        arguments = [
            "--model",
            "models/demo.tar.gz",
            "--endpoints",
            str(endpoints),
            "-i",
            HOST,
            "-p",
            str(port),
        ]
        try:
            return subprocess.call([*RASA, command, *arguments], cwd=DEMOS[options.bot], env=ENVIRONMENT)
        except KeyboardInterrupt:
            return 0


if __name__ == "__main__":
    sys.exit(main())
