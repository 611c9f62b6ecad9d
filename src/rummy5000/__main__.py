from rummy5000.cli.app import main

if __name__ == "__main__":
    main()
