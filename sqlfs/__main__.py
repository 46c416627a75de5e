from sqlfs.cli import main

main()
