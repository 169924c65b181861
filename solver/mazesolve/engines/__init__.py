"""The Python halves of the searches: a position goes in, moves come out, no bitboard leaves."""
