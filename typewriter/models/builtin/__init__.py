"""The model that runs in process: learned weights over features that any schema gives rise to."""
