from uno_site.manage import main

main()
