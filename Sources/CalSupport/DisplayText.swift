extension Unicode.Scalar {
    private static let wideRanges: [ClosedRange<UInt32>] = [
        0x1100...0x115F, 0x2329...0x232A, 0x2E80...0x303E, 0x3041...0xA4CF, 0xA960...0xA97F, 0xAC00...0xD7A3,
        0xF900...0xFAFF, 0xFE10...0xFE19, 0xFE30...0xFE6F, 0xFF01...0xFF60, 0xFFE0...0xFFE6, 0x16FE0...0x1B2FF,
        0x1F200...0x1F265, 0x20000...0x3FFFD,
    ]

    /// Whether a terminal or an XML parser could take it as an instruction. Those that reorder text count too.
    package var isControl: Bool {
        switch value {
        case 0..<0x20, 0x7F...0x9F, 0x2028...0x202E, 0x2066...0x2069, 0xFFFE, 0xFFFF: true
        default: false
        }
    }

    fileprivate var columns: Int {
        let firstCombiningMark: UInt32 = 0x300
        guard value >= firstCombiningMark else { return 1 }
        guard !joinsWhatPrecedes else { return 0 }

        let isWide = properties.isEmojiPresentation || Self.wideRanges.contains { $0.contains(value) }
        return isWide ? 2 : 1
    }

    /// Whether it turns a symbol before it into an emoji: the selector that asks for one, a skin tone, a keycap, or
    /// another symbol that is joined to it.
    fileprivate var makesEmoji: Bool { value == 0xFE0F || value == 0x20E3 || properties.isEmoji }

    /// Marks, invisible characters, and the vowels and final consonants of a Hangul syllable.
    private var joinsWhatPrecedes: Bool {
        switch properties.generalCategory {
        case .nonspacingMark, .enclosingMark, .format: true
        default: (0x1160...0x11FF).contains(value) || (0xD7B0...0xD7FF).contains(value)
        }
    }
}

extension Character {
    /// How many cells of a terminal it takes.
    package var columns: Int {
        guard let first = unicodeScalars.first, !isASCII else { return 1 }

        let isEmojiSequence =
            first.properties.isEmoji && unicodeScalars.count > 1
            && (first.properties.isEmojiPresentation || unicodeScalars.dropFirst().contains(where: \.makesEmoji))
        return isEmojiSequence ? 2 : unicodeScalars.reduce(0) { $0 + $1.columns }
    }
}

extension String {
    /// Most text is, and then needs no search for where its characters end.
    private var isPrintableASCII: Bool { !containsByte { $0 < 0x20 || $0 >= 0x7F } }

    package var hasControlCharacter: Bool { !isPrintableASCII && unicodeScalars.contains(where: \.isControl) }

    /// How many cells of a terminal it takes.
    package var columns: Int {
        isPrintableASCII ? utf8.count : reduce(0) { $0 + $1.columns }
    }

    /// One line that is safe to show: breaks become spaces, and other control characters become U+FFFD.
    package var printable: String {
        guard hasControlCharacter else { return self }

        var scalars = UnicodeScalarView()
        for scalar in unicodeScalars {
            if !scalar.isControl {
                scalars.append(scalar)
            } else if !scalar.properties.isBidiControl {
                scalars.append(scalar.properties.isWhitespace ? " " : "\u{FFFD}")
            }
        }
        return String(scalars)
    }

    /// Cut between characters to at most `limit` columns, ending in an ellipsis if anything is missing.
    package func truncated(toColumns limit: Int) -> String {
        truncated(to: Double(limit)) { Double($0.columns) }
    }

    /// Cut between characters to at most `limit`, where `width` measures each.
    package func truncated(to limit: Double, width: (Character) -> Double) -> String {
        let roomBeforeEllipsis = limit - width("…")
        var used = 0.0
        var cut = startIndex

        for index in indices {
            used += width(self[index])
            if used > limit {
                guard roomBeforeEllipsis >= 0 else { return "" }
                return withEllipsis(at: cut)
            }
            if used <= roomBeforeEllipsis {
                cut = self.index(after: index)
            }
        }
        return self
    }

    private func withEllipsis(at cut: Index) -> String {
        var kept = self[..<cut]
        if kept.last == " " {
            kept.removeLast()
        }
        return kept + "…"
    }
}

extension String {
    /// As the text of an element. Characters that XML cannot hold become U+FFFD.
    package var xmlEscaped: String {
        var escaped = ""
        for scalar in unicodeScalars {
            switch scalar {
            case "&": escaped += "&amp;"
            case "<": escaped += "&lt;"
            case ">": escaped += "&gt;"
            case "\t", "\n", "\r": escaped += "&#\(scalar.value);"
            case "\0"..<" ", "\u{FFFE}", "\u{FFFF}": escaped += "\u{FFFD}"
            default: escaped.unicodeScalars.append(scalar)
            }
        }
        return escaped
    }
}
