import CalSupport

// vCalendar's `ENCODING=QUOTED-PRINTABLE` and `CHARSET`, which some programs still write.
extension ContentLine {
    /// The properties whose value is one text, in which a comma has to be escaped.
    private static let textNames: Set = ["SUMMARY", "DESCRIPTION", "LOCATION", "COMMENT", "CONTACT"]

    var isQuotedPrintable: Bool { self["ENCODING"]?.trimmed.asciiUppercased == "QUOTED-PRINTABLE" }

    /// The encoding that `CHARSET` names, or else UTF-8. It is `nil` if the name is unknown.
    private var charset: TextEncoding? {
        guard let label = self["CHARSET"] else { return .utf8 }
        return try? TextEncoding(named: label)
    }

    /// The line in plain UTF-8 and without those parameters, or `nil` if it is to stay as it is.
    func decodingText(log: inout WarningLog) -> ContentLine? {
        if isQuotedPrintable {
            guard let decoded = decodedQuotedPrintable else {
                let fault = "\(name) is not quoted-printable text in \((self["CHARSET"] ?? "UTF-8").quoted)"
                log.add(.unreadableValue, number, "\(fault), and was kept as it is written")
                return with(value: String(utf8: valueWithoutLastSoftBreak))
            }
            log.add(.unreadableValue, number, "\(name) is quoted-printable, and was turned into plain UTF-8")
            return with(parameter: "ENCODING", nil).with(plainValue: decoded)
        }

        // The file was decoded as a whole, so only the label is left to remove.
        guard let label = self["CHARSET"], charset != .utf8 else { return nil }
        log.add(.unreadableValue, number, "\(name) is labelled \(label.quoted), and was turned into plain UTF-8")
        return with(plainValue: value)
    }

    /// Takes back the pieces of a quoted-printable value that an earlier release kept as unreadable lines.
    mutating func appendSoftContinuations(from rest: inout ArraySlice<ContentLine>) {
        guard valueBytes.last == UInt8(ascii: "="), rest.first?.name == Self.unreadableName, isQuotedPrintable else {
            return
        }

        var joined = Array(valueBytes)
        while joined.last == UInt8(ascii: "="), rest.first?.name == Self.unreadableName {
            joined.removeLast()
            joined += rest.removeFirst().text.utf8
        }
        self = with(value: String(utf8: joined))
    }

    /// Stores of format 1 hold a value that has a `CHARSET` as its bytes read in Windows-1252. This decodes it.
    func recodingStoredValue() -> ContentLine {
        guard name != "UID", let charset, charset != .utf8, !isQuotedPrintable,
            let windows1252 = try? TextEncoding(named: "WINDOWS-1252")
        else { return self }

        var bytes: [UInt8] = []
        for scalar in value.unicodeScalars {
            // The bytes that Windows-1252 leaves undefined were stored as Latin-1.
            guard let byte = UInt8(exactly: scalar.value) ?? windows1252.bytes(fromUTF8: Array(scalar.utf8))?.first
            else { return self }
            bytes.append(byte)
        }
        return charset.string(from: bytes).map(with(value:)) ?? self
    }

    private func with(plainValue value: String) -> ContentLine {
        with(parameter: "CHARSET", nil).with(value: Self.textNames.contains(name) ? value.unescaped.escaped : value)
    }

    /// A last `=` means nothing, but in an export it could join the next line to this one.
    private var valueWithoutLastSoftBreak: ArraySlice<UInt8> {
        let value = valueBytes
        guard let last = value.lastIndex(where: { !$0.isBlank }), value[last] == "=" else { return value }
        return value[..<last]
    }

    /// Characters beyond ASCII were decoded with the file, and stay as they are.
    private var decodedQuotedPrintable: String? {
        guard let charset else { return nil }

        var decoded = ""
        var rest = valueWithoutLastSoftBreak
        while !rest.isEmpty {
            let encoded = rest.prefix(while: UTF8.isASCII)
            let literal = rest[encoded.endIndex...].prefix { !UTF8.isASCII($0) }
            guard let text = charset.string(from: encoded.resolvingEscapes) else { return nil }
            decoded += text + String(utf8: literal)
            rest = rest[literal.endIndex...]
        }
        return decoded
    }
}

extension ArraySlice<UInt8> {
    /// With each `=C3` as its byte. Any other `=` stands for itself.
    fileprivate var resolvingEscapes: [UInt8] {
        var bytes: [UInt8] = []
        var rest = self
        while let byte = rest.popFirst() {
            if byte == "=", let escaped = UInt8(hexDigits: rest.prefix(2)) {
                bytes.append(escaped)
                rest.removeFirst(2)
            } else {
                bytes.append(byte)
            }
        }
        return bytes
    }
}
