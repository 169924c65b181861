"""`python -m mazesolve` runs the command. No other module of the solver imports a front end."""

if __name__ == "__main__":
    from mazesolve_cli.main import run

    run()
