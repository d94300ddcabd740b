"""Share the planned documents among workers, and turn them into shards and outputs."""
