import CalSupport

extension Participant {
    /// Reads `ann@example.org`, `mailto:ann@example.org` or `Ann Lee <ann@example.org>`.
    ///
    /// - Throws: ``EventError`` if that is not one mail address.
    public init(parsing text: String) throws(EventError) {
        var address = text.trimmed
        var name = ""
        if address.hasSuffix(">"), let opening = address.lastIndex(of: "<") {
            name = String(address[..<opening].filter { $0 != "\"" }).printable.trimmed
            address = String(address[opening...].dropFirst().dropLast())
        }
        self.init(address: address)
        if !name.isEmpty {
            self.name = name
        }

        let parts = email.fields(separatedBy: "@")
        let hasStrayCharacter = email.unicodeScalars.contains { scalar in
            scalar.isControl || scalar.properties.isWhitespace || ",;:<>\"".unicodeScalars.contains(scalar)
        }
        guard parts.count == 2, !parts.contains(""), !hasStrayCharacter, !name.contains("<") else {
            throw EventError(
                .invalidEdit,
                "\(text.quoted) is not one mail address; write it like ann@example.org or \"Ann <ann@example.org>\"")
        }
    }
}
