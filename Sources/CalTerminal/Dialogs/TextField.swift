import CalSupport

/// Text with a cursor, edited with the keys of a shell's line.
struct TextField {
    /// Typing stops here. A text that was longer from the start is kept whole.
    private static let maxBytes = 1 << 16

    let allowsLineBreaks: Bool
    private(set) var characters: [Character]
    /// The index of the character that it stands on.
    private(set) var cursor: Int
    /// What was last cut, for Ctrl-Y.
    private var cutText = ""

    init(_ text: String = "", allowsLineBreaks: Bool = false) {
        self.allowsLineBreaks = allowsLineBreaks
        characters = Array(text)
        cursor = characters.count
    }

    /// Setting it puts the cursor at the end.
    var text: String {
        get { String(characters) }
        set {
            characters = Array(newValue)
            cursor = characters.count
        }
    }

    mutating func rewind() {
        cursor = 0
    }

    /// Says whether it had a use for the key.
    @discardableResult
    mutating func handle(_ key: Key) -> Bool {
        switch key {
        case .character(let character): insert(String(character))
        case .paste(let text): insert(text)
        case .lineBreak where allowsLineBreaks: insert("\n")
        case .control("y"): insert(cutText)

        case .left, .control("b"): cursor = previous
        case .right, .control("f"): cursor = next
        case .wordLeft: cursor = startOfWord(where: \.isInWord)
        case .wordRight: cursor = endOfWord
        case .home, .control("a"): cursor = startOfLine(at: cursor)
        case .end, .control("e"): cursor = endOfLine(at: cursor)
        case .up where startOfLine(at: cursor) > 0: moveToLine(at: startOfLine(at: cursor) - 1)
        case .down where endOfLine(at: cursor) < characters.count: moveToLine(at: endOfLine(at: cursor) + 1)

        case .backspace: remove(previous..<cursor)
        case .delete, .control("d"): remove(cursor..<next)
        case .control("w"): cut(startOfWord { !$0.isWhitespace }..<cursor)
        case .backspaceWord: cut(startOfWord(where: \.isInWord)..<cursor)
        case .deleteWord: cut(cursor..<endOfWord)
        case .control("u"): cut(startOfLine(at: cursor)..<cursor)
        case .control("k"): cut(cursor..<endOfLine(at: cursor))
        default: return false
        }
        return true
    }

    private var previous: Int { max(0, cursor - 1) }
    private var next: Int { min(characters.count, cursor + 1) }

    private func startOfWord(where isInWord: (Character) -> Bool) -> Int {
        guard let last = characters[..<cursor].lastIndex(where: isInWord) else { return 0 }
        guard let gap = characters[..<last].lastIndex(where: { !isInWord($0) }) else { return 0 }
        return gap + 1
    }

    private var endOfWord: Int {
        guard let first = characters[cursor...].firstIndex(where: \.isInWord) else { return characters.count }
        return characters[first...].firstIndex { !$0.isInWord } ?? characters.count
    }

    private func startOfLine(at index: Int) -> Int {
        guard allowsLineBreaks, let lineBreak = characters[..<index].lastIndex(where: \.isNewline) else { return 0 }
        return lineBreak + 1
    }

    private func endOfLine(at index: Int) -> Int {
        guard allowsLineBreaks else { return characters.count }
        return characters[index...].firstIndex(where: \.isNewline) ?? characters.count
    }

    private mutating func moveToLine(at index: Int) {
        let offset = cursor - startOfLine(at: cursor)
        cursor = min(startOfLine(at: index) + offset, endOfLine(at: index))
    }

    private mutating func insert(_ typed: String) {
        let addition = cleaned(typed)
        guard text.utf8.count < Self.maxBytes else { return }

        // An accent or the parts of an emoji come as keys of their own, and join the character before them.
        let head = String(characters[..<cursor]) + addition
        characters = Array(head + String(characters[cursor...]))
        cursor = min(head.count, characters.count)
    }

    /// Without control characters, and without line breaks unless they are allowed.
    private func cleaned(_ typed: String) -> String {
        var lines = typed.split(omittingEmptySubsequences: !allowsLineBreaks, whereSeparator: \.isNewline)
        for index in lines.indices {
            lines[index].replace("\t", with: " ")
            lines[index].unicodeScalars.removeAll(where: \.isControl)
        }

        return lines.joined(separator: allowsLineBreaks ? "\n" : " ")
    }

    private mutating func remove(_ range: Range<Int>) {
        characters.removeSubrange(range)
        cursor = range.lowerBound
    }

    private mutating func cut(_ range: Range<Int>) {
        guard !range.isEmpty else { return }

        cutText = String(characters[range])
        remove(range)
    }
}

extension Character {
    fileprivate var isInWord: Bool { isLetter || isNumber }
}

extension TextField {
    /// On one line, scrolled so that the cursor is in view.
    func line(width: Int) -> TextBlock {
        // The cursor needs room for the character under it, and for the ellipsis after that.
        var room = width - 1
        if cursor < characters.count {
            room -= Self.shown(characters[cursor]).columns
        }

        var first = cursor
        var column = 0
        while first > 0, column + Self.shown(characters[first - 1]).columns <= room {
            first -= 1
            column += Self.shown(characters[first]).columns
        }

        let visible = characters[first...].prefix(cursor - first + max(0, width) + 1).map(Self.shown).joined()
        return TextBlock(lines: [Line(visible).truncated(to: width)], cursor: Position(column: column, row: 0))
    }

    /// Broken at its line breaks and wherever a line is full, and scrolled so that the cursor is in view.
    func lines(width: Int, height: Int) -> TextBlock {
        var rows = [""]
        var column = 0
        var position = Position(column: 0, row: 0)

        // The space is a place for the cursor at the end.
        for (index, character) in (characters + [" "]).enumerated() {
            let shown = Self.shown(character)
            if column > 0, column + shown.columns > width {
                rows.append("")
                column = 0
            }
            if index == cursor {
                position = Position(column: column, row: rows.count - 1)
            }

            if character.isNewline {
                rows.append("")
                column = 0
            } else {
                rows[rows.count - 1] += shown
                column += shown.columns
            }
        }

        let top = max(0, position.row - height + 1)
        position.row -= top
        return TextBlock(lines: rows.dropFirst(top).prefix(height).map { Line($0) }, cursor: position)
    }

    private static func shown(_ character: Character) -> String {
        String(character).printable
    }
}
