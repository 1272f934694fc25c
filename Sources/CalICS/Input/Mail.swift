import CalContainers
import CalSupport

/// The calendars in a mail, or in an mbox of several.
struct Mail {
    /// A part that holds a calendar.
    private struct Calendar {
        /// The number of lines of the file above it.
        let lineOffset: Int
        /// In UTF-8.
        let text: Result<[UInt8], ICSError>
        /// Whether it stands in the middle of a letter.
        let isPasted: Bool
    }

    private let name: String
    private let bytes: [UInt8]
    private let parts: [MailPart]

    init(_ bytes: [UInt8], name: String, maxSize: Int) throws(ICSError) {
        self.name = name
        self.bytes = bytes
        do {
            parts = try MailPart.all(in: bytes, maxSize: maxSize, maxDepth: ICSLimits.nesting)
        } catch {
            throw ICSError(error, file: name)
        }
    }

    /// Whether Outlook has packed its contents into a `winmail.dat`.
    var hasTNEF: Bool {
        parts.contains { $0.type.hasSuffix("ms-tnef") || $0.bytes.starts(with: [0x78, 0x9F, 0x3E, 0x22]) }
    }

    /// The attachments that are archives.
    var archives: [[UInt8]] { parts.map(\.bytes).filter { ContainerFormat(of: $0) != nil } }

    /// All calendars as one input, or `nil` if there are none. Pasted ones count only if there are no others.
    ///
    /// Each begins on the line that it has in the mail, if there is room, so that warnings point to it. One that is
    /// both inline and attached stands once. `encoding` is that of the parts that name no charset.
    func calendars(encoding: String?) -> ICSInput? {
        let all = calendarParts(encoding: encoding)
        let chosen = all.allSatisfy(\.isPasted) ? all : all.filter { !$0.isPasted }
        guard !chosen.isEmpty else { return nil }

        var joined: [UInt8] = []
        var lineCount = 0
        var seen: Set<[UInt8]> = []
        for calendar in chosen {
            switch calendar.text {
            case .success(let text) where seen.insert(text.filter { $0 > .space }).inserted:
                let padded =
                    repeatElement(.lineFeed, count: max(calendar.lineOffset - lineCount, 0)) + text + [.lineFeed]
                joined += padded
                lineCount += padded.count { $0 == .lineFeed }
            case .success:
                continue
            case .failure(let error):
                let line = calendar.lineOffset + (error.line ?? 1)
                return ICSInput(name: name, failure: ICSError(error.kind, file: name, line: line, error.message))
            }
        }

        var input = ICSInput(name: name, bytes: joined, encoding: nil)
        let words = Set(parts.map(\.recipients)).flatMap { $0.split { $0.isWhitespace || "<>,;:\"".contains($0) } }
        input.recipients = Set(words.map { $0.lowercased() })
        return input
    }

    private func calendarParts(encoding: String?) -> [Calendar] {
        var calendars: [Calendar] = []
        var offset = 0
        var lineOffset = 0
        for part in parts where !part.bytes.isEmpty && ContainerFormat(of: part.bytes) == nil {
            lineOffset += bytes[offset..<part.offset].count { $0 == .lineFeed }
            offset = part.offset

            // A part is known by what it holds, since types are often wrong. Only a calendar has to be valid text.
            let text = Result { () throws(ICSError) in try utf8(of: part, encoding: encoding) }
            let content = (try? text.get()) ?? part.bytes
            if part.type == "text/calendar"
                || content.drop(while: { $0 <= .space }).starts(withAnyCase: "BEGIN:VCALENDAR")
            {
                calendars.append(Calendar(lineOffset: lineOffset, text: text, isPasted: false))
            } else if content.hasLine(startingWith: "BEGIN:VEVENT") {
                calendars.append(Calendar(lineOffset: lineOffset, text: text, isPasted: true))
            }
        }
        return calendars
    }

    /// A charset that is no encoding, such as `unknown-8bit`, counts as none.
    private func utf8(of part: MailPart, encoding: String?) throws(ICSError) -> [UInt8] {
        let charset = part.charset.flatMap { try? TextEncoding(named: $0) }
        let textEncoding = try TextEncoding(of: part.bytes, named: charset?.name ?? encoding)
        let text = try textEncoding.convertToUTF8(part.bytes, file: name)
        return Array(text.dropFirst(text.lengthOfByteOrderMark))
    }
}

extension [UInt8] {
    /// Whether a line starts so, in any case and after any indentation.
    func hasLine(startingWith upperCaseText: String) -> Bool {
        var rest = dropFirst(lengthOfByteOrderMark)
        while let line = rest.popLine() {
            if line.drop(while: \.isBlank).starts(withAnyCase: upperCaseText) {
                return true
            }
        }
        return false
    }
}
