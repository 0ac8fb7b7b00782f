from edward.cli import main

main()
