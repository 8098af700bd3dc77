#!/usr/bin/env python3
from uno_site.manage import main

if __name__ == "__main__":
    main()
