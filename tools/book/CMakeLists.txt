tablut_library(book USES analysis PRIVATE SQLiteCpp)
file(GLOB shipped CONFIGURE_DEPENDS shipped/*.book)
tablut_embed(tablut_book shipped_book_files ${shipped})
