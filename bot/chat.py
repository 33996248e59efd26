"""`make chat`: opens `rasa shell` on the trained demo, with the action server running meanwhile."""

from __future__ import annotations

import signal
import subprocess
import sys
from pathlib import Path

from bot.servers import ENVIRONMENT, HOST, RASA, action_server, free_port

BOT = Path(__file__).parent


def main() -> int:
    for name in (signal.SIGTERM, signal.SIGHUP):
        signal.signal(name, lambda number, _: sys.exit(128 + number))
    print(
        "Try: 加拿大总理是谁 → 他老爸是谁 | 故宫几点开门 → 门票多少钱 | 明天北京天气怎么样 → 上海呢",
        flush=True,
    )
    with action_server(BOT) as endpoints:
        options = [
            "--model",
            "models/demo.tar.gz",
            "--endpoints",
            str(endpoints),
            "-i",
            HOST,
            "-p",
            str(free_port()),
        ]
        try:
            return subprocess.call([*RASA, "shell", *options], cwd=BOT, env=ENVIRONMENT)
        except KeyboardInterrupt:
            return 0


if __name__ == "__main__":
    sys.exit(main())
