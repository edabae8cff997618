# `kernelarium complete LINE` prints the words that could end the line, and ":files" if a file's name could.

function __kernelarium_complete
    for entry in (kernelarium complete (commandline --current-process --cut-at-cursor | string collect) 2>/dev/null)
        if test "$entry" = :files
            __fish_complete_path (commandline --current-token --cut-at-cursor)
        else
            echo $entry
        end
    end
end

complete --command kernelarium --no-files --arguments '(__kernelarium_complete)'
