"""The game for reinforcement learning. Only `environment` imports the extra `env`."""
