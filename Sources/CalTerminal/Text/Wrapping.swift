import CalSupport

extension String {
    /// Printable lines of at most `width` columns, broken between words where that is possible.
    func wrapped(toColumns width: Int) -> [String] {
        split(omittingEmptySubsequences: false, whereSeparator: \.isNewline).flatMap { paragraph in
            var (lines, line, used) = ([String](), "", 0)
            for word in String(paragraph).printable.split(separator: " ").map(String.init) {
                if used > 0, used + 1 + word.columns > width {
                    lines.append(line)
                    (line, used) = ("", 0)
                }
                for character in used > 0 ? " " + word : word {
                    if used > 0, used + character.columns > width {
                        lines.append(line)
                        (line, used) = ("", 0)
                    }
                    line.append(character)
                    used += character.columns
                }
            }
            return lines + [line]
        }
    }

    /// At most so many lines, the last of which ends in an ellipsis if there was more.
    func wrapped(toColumns width: Int, mostLines: Int) -> [String] {
        let lines = String(prefix((width + 1) * (mostLines + 1))).printable.wrapped(toColumns: width)
        let last = lines.dropFirst(mostLines - 1).joined(separator: " ")
        return (lines.prefix(mostLines - 1) + [last]).map { $0.truncated(toColumns: width) }
    }
}
