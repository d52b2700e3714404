# Writes the source file for tablut_embed. Takes function_name, output, paths and portable.
# But for WebAssembly, the assembler reads the files: a compiler is slow over megabytes of string.
foreach(path IN LISTS paths)
  cmake_path(GET path STEM name)
  cmake_path(GET path EXTENSION extension)
  cmake_path(GET path PARENT_PATH folder)
  cmake_path(GET folder FILENAME folder)
  file(SIZE ${path} size)
  string(MAKE_C_IDENTIFIER "tablut_${function_name}_${folder}_${name}${extension}" symbol)
  if(portable)
    file(READ ${path} bytes HEX)
    string(REGEX REPLACE ".." "\\\\x\\0" bytes "${bytes}")
    string(APPEND contents "const char ${symbol}[] = \"${bytes}\";\n\n")
  else()
    string(APPEND contents "asm(R\"asm(.pushsection .rodata
.globl ${symbol}
.hidden ${symbol}
${symbol}: .incbin \"${path}\"
.byte 0
.popsection)asm\");
extern \"C\" const char ${symbol}[];\n\n")
  endif()
  string(APPEND entries "    {\"${folder}\", \"${name}\", {${symbol}, ${size}}, \"${extension}\"},\n")
endforeach()

file(WRITE ${output} "#include \"core/base/builtin.h\"

${contents}namespace tablut {

std::span<const BuiltinFile> ${function_name}() {
  static const std::vector<BuiltinFile> files{
${entries}  };
  return files;
}

}  // namespace tablut
")
