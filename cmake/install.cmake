# `cmake --install`, and the Debian package that CPack makes of it.

include(GNUInstallDirs)
set(doc_dir ${CMAKE_INSTALL_DATAROOTDIR}/doc/kernelarium)
set(share_dir ${CMAKE_INSTALL_DATAROOTDIR})

add_custom_command(TARGET kernelarium POST_BUILD
  COMMAND kernelarium manual > kernelarium.1
  COMMAND gzip -9nf kernelarium.1
  BYPRODUCTS kernelarium.1.gz VERBATIM)

install(TARGETS kernelarium)
install(FILES ${PROJECT_BINARY_DIR}/kernelarium.1.gz DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)
install(FILES packaging/kernelarium.desktop DESTINATION ${share_dir}/applications)
install(FILES packaging/kernelarium.svg DESTINATION ${share_dir}/icons/hicolor/scalable/apps)
install(FILES packaging/completion.bash DESTINATION ${share_dir}/bash-completion/completions RENAME kernelarium)
install(FILES packaging/completion.fish DESTINATION ${share_dir}/fish/vendor_completions.d RENAME kernelarium.fish)
install(DIRECTORY docs DESTINATION ${doc_dir})
install(FILES README.md CHANGELOG.md DESTINATION ${doc_dir})
install(FILES LICENSE DESTINATION ${doc_dir} RENAME copyright)
# Debian's zsh looks in one folder under /usr and in another under /usr/local, as every other system's does.
install(CODE "
  set(zsh_dir site-functions)
  if(CMAKE_INSTALL_PREFIX MATCHES \"(^|/)usr$\" AND EXISTS /etc/debian_version)
    set(zsh_dir vendor-completions)
  endif()
  file(INSTALL ${PROJECT_SOURCE_DIR}/packaging/completion.zsh
       DESTINATION \"\${CMAKE_INSTALL_PREFIX}/${share_dir}/zsh/\${zsh_dir}\" RENAME _kernelarium)")

# The package kernelarium::gpu, with the layers under it. The Debian package leaves it out.
set(package_dir ${CMAKE_INSTALL_LIBDIR}/cmake/kernelarium)
set(include_dir ${CMAKE_INSTALL_INCLUDEDIR}/kernelarium)
target_compile_features(core PUBLIC cxx_std_20)
install(TARGETS gpu platform core glad opencl vulkan_headers EXPORT library
        ARCHIVE COMPONENT library INCLUDES DESTINATION ${include_dir})
install(DIRECTORY engine/gpu engine/platform engine/core DESTINATION ${include_dir}/engine COMPONENT library
        FILES_MATCHING PATTERN *.hpp)
install(DIRECTORY ${glad_dir}/include/ DESTINATION ${include_dir} COMPONENT library)
install(EXPORT library NAMESPACE kernelarium:: DESTINATION ${package_dir} COMPONENT library)
install(FILES cmake/kernelarium-config.cmake DESTINATION ${package_dir} COMPONENT library)

# These are built into the program, so their licences go with it.
install(FILES packaging/font-licences.txt DESTINATION ${doc_dir}/licences RENAME fonts)
foreach(package libcli11-dev libfmt-dev libglm-dev libimgui-dev libtomlplusplus-dev
                nlohmann-json3-dev opencl-clhpp-headers python3-glad)
  string(REGEX REPLACE "^(lib|python3-)|3?-(dev|headers)$" "" name ${package})
  set(LICENCE_OF_${name} /usr/share/doc/${package}/copyright CACHE FILEPATH "The licence to install for ${name}")
  if(EXISTS ${LICENCE_OF_${name}})
    install(FILES ${LICENCE_OF_${name}} DESTINATION ${doc_dir}/licences RENAME ${name})
  else()
    install(CODE "message(WARNING \"To pass this build on, first set LICENCE_OF_${name} to that licence's file\")")
  endif()
endforeach()

set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_NAME kernelarium)
set(CPACK_PACKAGE_CONTACT "The Kernelarium contributors <kernelarium@example.org>" CACHE STRING "Who made the package")
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY ${PROJECT_DESCRIPTION})
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_COMPRESSION_TYPE xz)
set(CPACK_DEBIAN_PACKAGE_SECTION graphics)
set(CPACK_DEBIAN_PACKAGE_DESCRIPTION
  "It runs particles, metaballs and scans, the Game of Life, terrain and sketches\nof your own, while you turn their parameters and watch what each kernel costs.")
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_DEPENDS "pocl-opencl-icd | opencl-icd")
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "ffmpeg, libvulkan1, zenity")

# Debian wants a changelog of its own form. Only the package gets it.
string(TIMESTAMP date "%a, %d %b %Y %H:%M:%S +0000" UTC)
file(WRITE ${PROJECT_BINARY_DIR}/debian/changelog "kernelarium (${PROJECT_VERSION}) unstable; urgency=medium\n\n"
  "  * CHANGELOG.md lists the changes.\n\n -- ${CPACK_PACKAGE_CONTACT}  ${date}\n")
execute_process(COMMAND gzip -9nf ${PROJECT_BINARY_DIR}/debian/changelog)
install(FILES ${PROJECT_BINARY_DIR}/debian/changelog.gz DESTINATION ${doc_dir} COMPONENT debian EXCLUDE_FROM_ALL)
set(CPACK_INSTALL_CMAKE_PROJECTS ${PROJECT_BINARY_DIR} Kernelarium Unspecified /
                                 ${PROJECT_BINARY_DIR} Kernelarium debian /)
include(CPack)
