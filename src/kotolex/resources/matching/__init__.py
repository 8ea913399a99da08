"""The policy, and the jobs that go through it."""
