import CalSupport

/// The kinds of file that hold other files. Telling them apart needs neither libarchive nor GMime.
package enum ContainerFormat {
    case zip, gzip, tar, mail

    static let emptyZipSignature = "PK\u{5}\u{6}"
    /// The last two mark an archive that was to be split.
    private static let zipSignatures = ["PK\u{3}\u{4}", emptyZipSignature, "PK\u{7}\u{8}", "PK00"]
    private static let mailHeaders: Set = [
        "content-type", "content-transfer-encoding", "content-disposition", "mime-version", "message-id", "received",
    ]

    /// Gives `nil` for a file that is no container.
    package init?(of bytes: [UInt8]) {
        if Self.zipSignatures.contains(where: { bytes.starts(with: $0.utf8) }) {
            self = .zip
        } else if bytes.starts(with: Gzip.signature) {
            self = .gzip
        } else if bytes.dropFirst(257).starts(with: "ustar".utf8), bytes.prefix(100).contains(0) {
            self = .tar
        } else if Self.startsWithMailHeaders(bytes.mailStart) {
            self = .mail
        } else {
            return nil
        }
    }

    /// Whether headers stand above a blank line, one of which only mail has. An mbox's `From ` line may come first.
    static func startsWithMailHeaders(_ bytes: ArraySlice<UInt8>) -> Bool {
        var rest = bytes
        if rest.isAtMboxSeparator {
            _ = rest.popMailLine()
        }

        var hasMailHeader = false
        while let line = rest.popMailLine() {
            if line.trimmed.isEmpty { return hasMailHeader }
            if line.first?.isBlank == true { continue }

            // The first line of a calendar looks like a header too.
            guard let name = line.headerName, name != "begin" else { return false }
            hasMailHeader = hasMailHeader || mailHeaders.contains(name)
        }
        return false
    }
}

/// Why a container cannot be read or written.
package enum ContainerError: Error {
    /// It is cut off, or does not match its own sizes and checksums.
    case damaged
    case encrypted
    /// A zip file uses a method other than deflate.
    case unsupportedCompression
    /// It unpacks to more bytes than the caller allows.
    case tooLarge
    /// The parts of a mail are nested deeper than the caller allows.
    case tooDeep
    /// A mail has more parts or address groups than GMime can parse safely.
    case tooComplex
    case outOfMemory
    /// The package was built without the trait of this name.
    case missingTrait(String)
}

extension ArraySlice<UInt8> {
    var isAtMboxSeparator: Bool { starts(with: "From ".utf8) }

    /// In lower case, if this line is a header's first.
    var headerName: String? {
        let name = prefix { $0 != ":" && $0 > .space }
        guard self[name.endIndex...].drop(while: \.isBlank).first == UInt8(ascii: ":") else { return nil }
        return String(utf8: name).lowercased()
    }

    /// Takes off the first line, and gives it without its LF or CRLF.
    mutating func popMailLine() -> ArraySlice<UInt8>? {
        guard !isEmpty else { return nil }

        let line = prefix { $0 != .lineFeed }
        self = self[line.endIndex...].dropFirst()
        return line.last == .carriageReturn ? line.dropLast() : line
    }
}

extension [UInt8] {
    /// Without the byte-order mark and blank lines that an editor may have put before a mail.
    var mailStart: ArraySlice<UInt8> {
        self[...].trimmingPrefix("\u{FEFF}".utf8).drop(while: \.isLineEnd)
    }
}
