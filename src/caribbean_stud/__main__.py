from caribbean_stud.cli.app import main

main()
