import CalSupport

/// Lines that a template or a paste has indented, so that they look like the rest of the line above.
enum Indentation {
    /// The last line that was no continuation.
    private struct Property {
        var indentation: ArraySlice<UInt8> = []
        var isDelimiter = true
    }

    /// Whether a line that looks folded shows that the file is indented.
    ///
    /// Inside an event only a whole alarm does, since a description may well quote a calendar.
    static func isShown(by line: ArraySlice<UInt8>, isInComponent: Bool) -> Bool {
        var rest = line
        let startsWithDelimiter = rest.popLine()?.isDelimiter == true

        var delimiters: [ArraySlice<UInt8>] = []
        while let continuation = rest.popLine()?.trimmed {
            if startsWithDelimiter, continuation.isDelimiter || startsAsProperty(continuation) {
                return true
            }
            if continuation.isDelimiter {
                delimiters.append(continuation)
            }
        }

        if isInComponent {
            return delimiters.count > 1 && delimiters[0].starts(withAnyCase: "BEGIN:VALARM")
        }
        return delimiters.contains { $0.starts(withAnyCase: "BEGIN") }
    }

    /// Removes the indentation, and returns the numbers of the lines that had some. A fold stays one.
    static func remove(from bytes: inout [UInt8]) -> [Int] {
        var rest = bytes.dropFirst(bytes.lengthOfByteOrderMark)
        bytes = []
        bytes.reserveCapacity(rest.count + 1)

        var changedLines: [Int] = []
        var property = Property()
        var number = 0
        while let line = rest.popLine() {
            number += 1
            let indentation = line.prefix(while: \.isBlank)
            let text = line[indentation.endIndex...]

            var kept = line
            if text.isEmpty {
                kept = text
            } else if isOwnLine(text, indentedBy: indentation, after: property) {
                property = Property(indentation: indentation, isDelimiter: text.isDelimiter)
                kept = text
            } else if indentation.count > property.indentation.count, line.starts(with: property.indentation) {
                kept = line.dropFirst(property.indentation.count)
            }

            if kept.count < line.count {
                changedLines.append(number)
            }
            bytes += kept
            bytes.append(.lineFeed)
        }
        return changedLines
    }

    private static func isOwnLine(
        _ text: ArraySlice<UInt8>, indentedBy indentation: ArraySlice<UInt8>, after property: Property
    ) -> Bool {
        if indentation.isEmpty || property.isDelimiter || text.isDelimiter {
            return true
        }

        // One space is also what a program puts before the rest of a long value that it gives to a template.
        if indentation == property.indentation {
            return indentation != [.space] || startsAsProperty(text)
        }
        let isFold = !property.indentation.isEmpty && indentation.dropLast() == property.indentation
        return !isFold && text.startsWithPropertyName
    }

    private static func startsAsProperty(_ text: ArraySlice<UInt8>) -> Bool {
        text.prefix(StandardNames.maxLength).map(\.uppercased)[...].startsWithPropertyName
    }
}
