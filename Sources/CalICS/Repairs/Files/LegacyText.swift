import CalSupport

/// Text that is not UTF-8. A line is read in its `CHARSET`, else in what the file plainly is, else as Windows-1252.
struct LegacyText {
    /// How many bytes of such lines are looked at to tell their encoding.
    private static var sampleLength: Int { 1 << 16 }
    /// Each takes a converter, so the labels of one file are counted.
    private static var mostCharsets: Int { 32 }

    private let encoding: PlainEncoding?
    /// Whether most lines that are not ASCII are not UTF-8 either.
    private let isMostlyLegacy: Bool
    private var charsets: [String: Charset?] = [:]
    /// The lines that were read in each encoding.
    private var linesByEncoding: [String: [Int]] = [:]

    static func mended(_ bytes: [UInt8]) -> MendedFile {
        bytes.withUnsafeBufferPointer { bytes in
            var text = LegacyText(surveying: bytes)
            return text.mended(bytes)
        }
    }

    /// One value by itself as UTF-8.
    static func decoded(_ bytes: [UInt8]) -> [UInt8] {
        guard !Windows1252Bytes.isMostlyUTF8(bytes), let encoding = PlainEncoding(of: bytes) else {
            return Windows1252Bytes.repaired(bytes)
        }
        return Charset(named: encoding.rawValue)?.decode(bytes) ?? Windows1252Bytes.repaired(bytes)
    }

    private init(surveying bytes: ByteView) {
        var sample: [UInt8] = []
        var legacyLead = 0
        var reader = LineReader(bytes)
        while sample.count < Self.sampleLength, let line = reader.next() {
            guard !line.isASCII else { continue }
            let text = reader.unfolded(line)

            if Windows1252Bytes.isMostlyUTF8(text) {
                if !Self.mayBeUTF8ByChance(text) {
                    legacyLead -= 1
                }
            } else if Self.charsetLabel(in: text) == nil {
                legacyLead += 1
                sample += text.prefix(Self.sampleLength)
                sample.append(.lineFeed)
            }
        }
        encoding = PlainEncoding(of: sample)
        isMostlyLegacy = legacyLead >= 0
    }

    private mutating func mended(_ bytes: ByteView) -> MendedFile {
        var mended: [UInt8] = []
        var copiedCount = 0
        var reader = LineReader(bytes)
        while let line = reader.next() {
            guard !line.isASCII, let text = decode(reader.unfolded(line), at: line.number) else { continue }
            mended += bytes[copiedCount..<line.range.lowerBound]
            mended += text
            copiedCount = line.range.upperBound

            // Blank lines take the place of the folds.
            var written = Array(bytes[line.range])[...]
            _ = written.popLine()
            while written.popLine() != nil {
                mended += [.carriageReturn, .lineFeed]
            }
        }

        let changes = linesByEncoding.sorted { $0.key < $1.key }.map { name, lines in
            let message = "the text is not UTF-8, and was read as \(name); if it looks wrong, save the file as UTF-8"
            return MendedFile.Change(kind: .unreadableValue, message: message, lines: lines)
        }
        return MendedFile(bytes: mended + bytes[copiedCount...], changes: changes)
    }

    /// The line as UTF-8, or `nil` if it is that already.
    private mutating func decode(_ text: [UInt8], at number: Int) -> [UInt8]? {
        let isValid = text.isValidUTF8
        if !isValid, let label = Self.charsetLabel(in: text) {
            var unlabelled = text
            unlabelled.removeSubrange(label.range)
            if let decoded = decode(unlabelled, from: label.name, at: number) {
                return decoded
            }
        }

        if let encoding, isInEncodingOfFile(text), let decoded = decode(text, from: encoding.rawValue, at: number) {
            return decoded
        }
        guard !isValid else { return nil }
        linesByEncoding["Windows-1252", default: []].append(number)
        return Windows1252Bytes.repaired(text)
    }

    private mutating func decode(_ text: [UInt8], from name: String, at number: Int) -> [UInt8]? {
        if charsets[name] == nil, charsets.count < Self.mostCharsets {
            charsets[name] = .some(Charset(named: name))
        }

        // Some character sets would turn even the property's name into something else.
        guard let decoded = charsets[name]??.decode(text), decoded.starts(with: text.prefix(while: \.isNameByte)),
            !decoded.contains(where: \.isLineEnd)
        else { return nil }
        linesByEncoding[name, default: []].append(number)
        return decoded
    }

    private func isInEncodingOfFile(_ text: [UInt8]) -> Bool {
        guard Windows1252Bytes.isMostlyUTF8(text) else { return true }
        return encoding == .gb18030 && isMostlyLegacy && Self.mayBeUTF8ByChance(text)
    }

    /// Some characters of GB18030 are also valid UTF-8.
    private static func mayBeUTF8ByChance(_ text: [UInt8]) -> Bool {
        let sharedBytes: ClosedRange<UInt8> = 0xA1...0xDF
        return text.allSatisfy { UTF8.isASCII($0) || sharedBytes.contains($0) }
    }

    /// A line's `CHARSET`, and where that parameter stands. That of a quoted-printable value is for ``EncodedText``.
    private static func charsetLabel(in text: [UInt8]) -> (name: String, range: Range<Int>)? {
        text.withUnsafeBufferPointer { line in
            guard !SoftLineBreak.isPossible(in: line) else { return nil }

            var scanner = ParameterScanner(line)
            var start = scanner.position
            while let match = scanner.next() {
                if match.name.spells("CHARSET") {
                    return (String(utf8: match.value.filter { $0 != "\"" }), start..<scanner.position)
                }
                start = scanner.position
            }
            return nil
        }
    }
}
