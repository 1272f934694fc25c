import CalSupport

/// The calendars in a mail, or in a mailbox of several.
struct Mail {
    /// A part's decoded text, and where in the file it stands.
    private struct Piece {
        let text: [UInt8]
        let offset: Int
    }

    /// What starts each message of an mbox.
    private static let separator: String = "From "

    private let file: LoadedFile
    /// How many more bytes may be decoded.
    private var room: Int
    private var calendars: [Piece] = []
    /// Calendars that were pasted into the text of the message.
    private var pasted: [Piece] = []
    /// Attachments that are packed files.
    private(set) var archives: [[UInt8]] = []

    /// Gives `nil` if the file is no mail.
    init?(_ file: LoadedFile, limit: Int) throws(ICSError) {
        guard Self.isMail(file.bytes) else { return nil }
        self.file = file
        room = limit

        for message in Self.messages(in: file.bytes) {
            try collect(from: message, depth: 0, at: nil)
        }
    }

    static func isMail(_ bytes: [UInt8]) -> Bool {
        var message = start(of: bytes)
        if message.starts(with: separator.utf8) {
            _ = message.popLine()
        }
        return MailPart(message)?.hasMailHeaders == true
    }

    /// All calendars as one text, or `nil` if there are none. One that is both inline and attached stands once.
    ///
    /// Each begins on the line that it has in the mail, if there is room, so that warnings point to it.
    var calendarText: [UInt8]? {
        var pieces = calendars
        if pieces.isEmpty {
            pieces = pasted
        }
        guard !pieces.isEmpty else { return nil }

        var text: [UInt8] = []
        var seen: Set<[UInt8]> = []
        var passedCount = 0
        var missingLineEnds = 0
        for piece in pieces where seen.insert(piece.text.filter { $0 > .space }).inserted {
            missingLineEnds += file.bytes[passedCount..<piece.offset].count { $0 == .lineFeed }
            passedCount = piece.offset

            text += repeatElement(.lineFeed, count: max(missingLineEnds, 0))
            text += piece.text
            text.append(.lineFeed)
            missingLineEnds = min(missingLineEnds, 0) - piece.text.count { $0 == .lineFeed } - 1
        }
        return text
    }

    private static func start(of bytes: [UInt8]) -> ArraySlice<UInt8> {
        bytes.dropFirst(bytes.lengthOfByteOrderMark).drop(while: \.isLineEnd)
    }

    private static func messages(in bytes: [UInt8]) -> [ArraySlice<UInt8>] {
        var rest = start(of: bytes)
        guard rest.starts(with: separator.utf8) else { return [rest] }
        _ = rest.popLine()

        var messages: [ArraySlice<UInt8>] = []
        var start = rest.startIndex
        var followsBlankLine = false
        while let line = rest.popLine() {
            if followsBlankLine, line.starts(with: separator.utf8), MailPart(rest)?.hasMailHeaders == true {
                messages.append(bytes[start..<line.startIndex])
                start = rest.startIndex
            }
            followsBlankLine = line.isEmpty
        }
        return messages + [bytes[start...]]
    }

    /// - Parameters:
    ///   - bytes: A message or a part.
    ///   - depth: How many parts it is inside of.
    ///   - outerOffset: Where in the file it stands, if `bytes` were decoded and so do not tell.
    private mutating func collect(from bytes: ArraySlice<UInt8>, depth: Int, at outerOffset: Int?) throws(ICSError) {
        guard depth <= ICSLimits.nesting else {
            let excess = "the parts of the mail are nested more than \(ICSLimits.nesting) deep"
            throw ICSLimits.exceeded(excess, file: file.name, remedy: "save the attachment, and import that")
        }
        guard let part = MailPart(bytes) else { return }
        let offset = outerOffset ?? part.body.startIndex

        if part.type.hasPrefix("multipart/") {
            for section in part.sections {
                try collect(from: section, depth: depth + 1, at: outerOffset)
            }
            return
        }
        guard part.type != "text/html", !part.type.hasPrefix("image/") else { return }

        if part.type == "message/rfc822", !part.isEncoded {
            return try collect(from: part.body, depth: depth + 1, at: outerOffset)
        }

        let content = part.decodedBody
        room -= content.count
        guard room >= 0 else { throw ICSLimits.inputTooLarge(file.name) }

        // Attachments are known by what they hold: their types and names are often wrong, or encoded.
        if ZipArchive.isArchive(content) || Gzip.isPacked(content) {
            archives.append(content)
        } else if Self.isMail(content) {
            try collect(from: Self.start(of: content), depth: depth + 1, at: offset)
        } else {
            add(Piece(text: Self.inUTF8(content, charset: part.charset), offset: offset), ofType: part.type)
        }
    }

    private mutating func add(_ piece: Piece, ofType type: String) {
        let startsAsCalendar = Self.start(of: piece.text).drop(while: \.isBlank).starts(withAnyCase: "BEGIN:VCALENDAR")
        if startsAsCalendar || (type == "text/calendar" && !piece.text.isEmpty) {
            calendars.append(piece)
        } else if piece.text.hasLine(startingWith: "BEGIN:VEVENT") {
            pasted.append(piece)
        }
    }

    /// Valid UTF-8 is taken for that, since mail programs label a file without looking into it.
    private static func inUTF8(_ content: [UInt8], charset: String?) -> [UInt8] {
        if let converted = content.convertedFromUTF16 {
            return converted
        }
        guard let charset, !content.isValidUTF8 || content.hasShifts else { return content }
        return Charset(named: charset)?.decode(content) ?? content
    }
}
