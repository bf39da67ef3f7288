from tagkin.cli.main import main

main()
