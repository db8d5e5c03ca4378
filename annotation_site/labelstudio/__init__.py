"""The bridge to Label Studio. Its public functions are `push.push_round` and `pull.pull_round`."""
