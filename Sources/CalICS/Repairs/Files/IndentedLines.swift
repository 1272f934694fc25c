import CalSupport

/// Lines that a template or a paste has indented, so that they look like the rest of the line above.
///
/// The indentation goes. A line that was also folded stays so.
enum IndentedLines {
    /// The last line that was no continuation.
    private struct Property {
        var indentation: ArraySlice<UInt8> = []
        var isMarker: Bool = true
    }

    /// Whether a line that looks folded shows that the file is indented.
    ///
    /// Inside an event only a whole alarm does, since a description may well quote a calendar.
    static func areShown(by line: ByteView, isInComponent: Bool) -> Bool {
        let first = line.prefix { !$0.isLineEnd }
        let rest = line[first.endIndex...]
        guard first.isMarker || rest.contains(UInt8(ascii: ":")) else { return false }

        let continuations = rest.split(whereSeparator: \.isLineEnd).map(\.trimmed)
        if first.isMarker {
            return continuations.contains { $0.isMarker || startsAsProperty($0) }
        }

        let markers = continuations.filter(\.isMarker)
        guard isInComponent else { return markers.contains { $0.starts(withAnyCase: "BEGIN") } }
        return markers.first?.starts(withAnyCase: "BEGIN:VALARM") == true && markers.count > 1
    }

    static func mended(_ bytes: [UInt8]) -> MendedFile {
        var change = MendedFile.Change(kind: .strayLine, message: "the lines are indented; the indentation was dropped")
        var mended: [UInt8] = []
        mended.reserveCapacity(bytes.count)

        var property = Property()
        var rest = bytes.dropFirst(bytes.lengthOfByteOrderMark)
        var number = 0
        while let line = rest.popLine() {
            number += 1
            let indentation = line.prefix(while: \.isBlank)
            let text = line[indentation.endIndex...]

            var kept = line
            if text.isEmpty {
                kept = text
            } else if isOwnLine(text, indentedBy: indentation, after: property) {
                property = Property(indentation: indentation, isMarker: text.isMarker)
                kept = text
            } else if indentation.count > property.indentation.count, line.starts(with: property.indentation) {
                kept = line.dropFirst(property.indentation.count)
            }

            if kept.count < line.count {
                change.lines.append(number)
            }
            mended += kept
            mended.append(.lineFeed)
        }
        return MendedFile(bytes: mended, changes: [change])
    }

    private static func isOwnLine(
        _ text: ArraySlice<UInt8>, indentedBy indentation: ArraySlice<UInt8>, after property: Property
    ) -> Bool {
        if indentation.isEmpty || property.isMarker || text.isMarker {
            return true
        }

        // One space is also what a program puts before the rest of a long value that it gives to a template.
        if indentation == property.indentation {
            return indentation != [.space] || startsAsProperty(text)
        }
        let isFold = !property.indentation.isEmpty && indentation.dropLast() == property.indentation
        return !isFold && text.startsWithKnownName
    }

    private static func startsAsProperty(_ text: some Collection<UInt8>) -> Bool {
        let longestName = 80
        return text.prefix(longestName).map(\.uppercased).startsWithKnownName
    }
}
