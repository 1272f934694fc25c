import CalDates
import CalEvents
import CalSupport
import Foundation

/// Text as the parts of a mail hold it. Whatever goes in, what comes out is ASCII that stays within its header or part.
enum MailEncoding {
    /// Longer text is encoded, which also folds it.
    private static let longestPlainText: Int = 68
    /// With its header's name, an encoded word then fits the 76 characters of a line.
    private static let bytesInEncodedWord: Int = 39
    /// At four bytes each, so many leave room for another in the next word.
    private static let mostScalarsCarried: Int = 8
    private static let longestEncodedLine: Int = 75
    private static let longestAddress: Int = 254
    private static let widestName: Int = 60

    /// `"Ann" <ann@example.org>`, or `nil` if the address is anything but one plain mailbox.
    static func mailbox(of person: Participant) -> String? {
        let address = person.email.trimmed
        guard isPlainAddress(address) else { return nil }

        let name = (person.name ?? "").printable.trimmed.truncated(toColumns: widestName)
        guard !name.isEmpty, name != address else { return address }

        let needsEscapes = name.utf8.contains { $0 == "\"" || $0 == "\\" }
        guard isPlain(name), !needsEscapes else { return "\(encodedWords(name))\n <\(address)>" }
        return "\"\(name)\" <\(address)>"
    }

    static func subject(_ text: String) -> String {
        guard isPlain(text) else { return encodedWords(text) }
        return text
    }

    /// `Tue, 2 Sep 2014 08:00:00 +0200`.
    static func date(_ date: Date, in zone: Zone) -> String {
        let time = zone.wallTime(at: date)
        let (year, month, day) = time.day.components
        let names = [time.day.weekday.englishName, EnglishNames.months[month - 1]].map { $0.prefix(3) }
        let clock = [time.secondOfDay / .hour, time.secondOfDay / .minute % 60, time.secondOfDay % 60]

        let minutes = zone.secondsFromUTC(at: date) / .minute
        let sign = minutes < 0 ? "-" : "+"
        let offset = sign + (abs(minutes) / 60).padded(to: 2) + (abs(minutes) % 60).padded(to: 2)

        let shownClock = clock.map { $0.padded(to: 2) }.joined(separator: ":")
        return "\(names[0]), \(day) \(names[1]) \(year.padded(to: 4)) \(shownClock) \(offset)"
    }

    static func base64(_ text: String) -> String {
        Data(text.utf8).base64EncodedString(options: [.lineLength76Characters, .endLineWithLineFeed])
    }

    static func quotedPrintable(_ text: String) -> String {
        var lines: [String] = []
        for line in text.fields(separatedBy: "\n") {
            let bytes = Array(line.utf8)
            var encoded = ""
            for index in bytes.indices {
                if encoded.utf8.count + "=XX".count > longestEncodedLine {
                    lines.append(encoded + "=")
                    encoded = ""
                }
                encoded += quotedPrintable(bytes[index...], startsLine: encoded.isEmpty)
            }
            lines.append(encoded)
        }
        return lines.joined(separator: "\n")
    }

    /// The first byte of what is left of a line.
    private static func quotedPrintable(_ rest: ArraySlice<UInt8>, startsLine: Bool) -> String {
        let byte = rest[rest.startIndex]

        // A lone dot ends the mail for sendmail, and "From " starts the next one in a mailbox.
        let isSignal = startsLine && (byte == "." || rest.starts(with: "From ".utf8))
        let isLastBlank = byte == " " && rest.count == 1
        guard isSignal || isLastBlank || byte == "=" || !isPrintable(byte) else { return String(utf8: [byte]) }
        return "=" + [byte >> 4, byte & 0xF].map { String($0, radix: 16, uppercase: true) }.joined()
    }

    /// RFC 2047. No word may end within a character, and some readers put a blank between two in a name.
    private static func encodedWords(_ text: String) -> String {
        var pieces = [""]
        for scalar in text.unicodeScalars {
            if pieces[pieces.count - 1].utf8.count + scalar.utf8.count > bytesInEncodedWord {
                let full = pieces.removeLast().unicodeScalars
                let cut = full.suffix(mostScalarsCarried).lastIndex(of: " ").map(full.index(after:)) ?? full.endIndex
                pieces += [String(full[..<cut]), String(full[cut...])]
            }
            pieces[pieces.count - 1].unicodeScalars.append(scalar)
        }
        return pieces.map { "=?UTF-8?B?\(Data($0.utf8).base64EncodedString())?=" }.joined(separator: "\n ")
    }

    private static func isPlain(_ text: String) -> Bool {
        text.utf8.count <= longestPlainText && text.utf8.allSatisfy(isPrintable) && !text.contains("=?")
    }

    private static func isPrintable(_ byte: UInt8) -> Bool {
        (0x20..<0x7F).contains(byte)
    }

    /// Narrower than RFC 5322: a mail server may take `|`, `/`, `!` or `%` for a program, a file or a route.
    private static func isPlainAddress(_ address: String) -> Bool {
        func isDotted(_ text: String, allowing marks: String) -> Bool {
            text.fields(separatedBy: ".").allSatisfy { word in
                !word.isEmpty && word.utf8.allSatisfy { $0.isLetter || $0.isDigit || marks.utf8.contains($0) }
            }
        }

        let parts = address.fields(separatedBy: "@")
        guard parts.count == 2, address.utf8.count <= longestAddress, !address.hasPrefix("-") else { return false }
        return isDotted(parts[0], allowing: "+-_'=#&*~$") && isDotted(parts[1], allowing: "-")
    }
}
