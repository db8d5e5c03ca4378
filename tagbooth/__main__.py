from tagbooth.cli import main

main()
