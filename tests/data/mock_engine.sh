#!/bin/sh
# A stand-in for an outside engine. Its argument says how it behaves when asked for a move.
while read -r command rest; do
  case $command in
    uci) printf 'id name mock\r\nuciok\r\n' ;;
    isready) echo readyok ;;
    position) position=$rest ;;
    quit) exit ;;
    go)
      case $1 in
        exit) exit 1 ;;
        hang) ;;
        echo) echo "bestmove $(echo "$position/$rest" | tr ' ' _)" ;;
        *) printf 'info depth 1\nbestmove %s\n' "$1" ;;
      esac
      ;;
  esac
done
