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
        if value < 0x300 { return 1 }
        switch properties.generalCategory {
        case .nonspacingMark, .enclosingMark, .format: return 0
        default: break
        }
        if (0x1160...0x11FF).contains(value) { return 0 }
        return properties.isEmojiPresentation || Self.wideRanges.contains { $0.contains(value) } ? 2 : 1
    }
}

extension Character {
    /// How many cells of a terminal it takes.
    package var columns: Int {
        guard let first = unicodeScalars.first, !isASCII else { return 1 }
        if first.properties.isEmoji, unicodeScalars.count > 1 {
            let joinsAsEmoji = unicodeScalars.contains { [0xFE0F, 0x200D].contains($0.value) }
            if first.properties.isEmojiPresentation || joinsAsEmoji { return 2 }
        }
        return unicodeScalars.reduce(0) { $0 + $1.columns }
    }
}

extension String {
    private var isPlainASCII: Bool { !containsByte { $0 < 0x20 || $0 >= 0x7F } }

    /// How many cells of a terminal it takes.
    package var columns: Int {
        isPlainASCII ? utf8.count : reduce(0) { $0 + $1.columns }
    }

    /// One line that is safe to show: breaks become spaces, and other control characters become U+FFFD.
    package var printable: String {
        guard !isPlainASCII, unicodeScalars.contains(where: \.isControl) else { return self }
        let scalars = unicodeScalars.compactMap { scalar -> Unicode.Scalar? in
            guard scalar.isControl else { return scalar }
            if scalar.properties.isBidiControl { return nil }
            return scalar.properties.isWhitespace ? " " : "\u{FFFD}"
        }
        return String(UnicodeScalarView(scalars))
    }

    /// Cut between characters to at most `limit` columns, ending in an ellipsis if anything is missing.
    package func truncated(toColumns limit: Int) -> String {
        if utf8.count <= limit { return self }
        return truncated(to: Double(limit)) { Double($0.columns) }
    }

    /// Cut between characters to at most `limit`, where `width` measures each.
    package func truncated(to limit: Double, width: (Character) -> Double) -> String {
        let room = limit - width("…")
        var used = 0.0
        var cut = startIndex
        for index in indices {
            used += width(self[index])
            if used > limit { return room < 0 ? "" : self[..<cut].dropLast(self[..<cut].last == " " ? 1 : 0) + "…" }
            if used <= room { cut = self.index(after: index) }
        }
        return self
    }
}
