"""The demo's skills. Each answers from the latest message alone, and knows nothing of context."""
