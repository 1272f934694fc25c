import CalDates
import CalEvents
import CalICS
import Foundation
import TestSupport
import Testing

struct MailTests {
    private static let calendar: String = Fixtures.calendar("\(basics)\nSUMMARY:Café\nURL:https://example.org/?id=42")
    private static let plain: String = "Content-Type: text/calendar; method=REQUEST\n\n" + calendar
    private static let inBase64: String = attachment(Array(calendar.utf8))
    private static let quotedPrintable: String =
        "Content-Type: text/calendar;\n charset=\"utf-8\"\nContent-Transfer-Encoding: Quoted-Printable\n\n"
        + calendar.replacing("=", with: "=3D").replacing("é", with: "=C3=\n=A9")
    private static let letter: String = "Content-Type: text/plain\n\nSee you there.\n"

    private static func attachment(_ bytes: [UInt8], type: String = "application/octet-stream") -> String {
        let text = Data(bytes).base64EncodedString(options: [.lineLength64Characters, .endLineWithLineFeed])
        return "Content-Type: \(type)\nContent-Transfer-Encoding: base64\n\n\(text)\n"
    }

    private static func latin2Part(_ parameter: String) -> String {
        "Content-Type: text/calendar\(parameter)\nContent-Transfer-Encoding: quoted-printable\n\n"
            + Fixtures.calendar("\(basics)\nSUMMARY:=A3=F3d=BC").replacing("\r\n", with: "\n")
    }

    private static func multipart(_ boundary: String, _ parts: String...) -> String {
        let body = parts.map { "--\(boundary)\n\($0)\n" }.joined()
        return "Content-Type: multipart/mixed;\n\tboundary=\"\(boundary)\"\n\nPreamble\n\(body)--\(boundary)--\n"
    }

    @Test(arguments: [
        plain, inBase64, quotedPrintable,
        multipart("a", multipart("a; b", letter, quotedPrintable), inBase64),
        multipart("a", letter, "Content-Type: message/rfc822\n\nSubject: Tea\n" + multipart("b", quotedPrintable)),
        multipart("a", attachment(Array(quotedPrintable.utf8), type: "message/rfc822")),
        quotedPrintable.replacing("text/calendar", with: "text/plain").replacing("\n\n", with: "\n\nHello,\n"),
    ])
    func theCalendarOfAMailIsReadOnce(content: String) throws {
        for start in ["", "From ann@example.org Mon Mar  4 09:00:00 2024\n"] {
            for lineEnd in ["\n", "\r\n"] {
                let file = try read((start + "From: ann@example.org\n" + content).replacing("\n", with: lineEnd))
                #expect(file.events.map(\.summary) == ["Café"])
                #expect(file.events.map(\.url) == ["https://example.org/?id=42"])
                #expect(file.report.eventCount == 1)
                #expect(file.faults == [])
            }
        }
    }

    @Test func aPartIsReadInItsCharset() throws {
        let header = "Content-Type: text/calendar; charset=iso-8859-2\nContent-Transfer-Encoding: quoted-printable\n\n"
        let file = try read(header + Fixtures.calendar("\(basics)\nSUMMARY:=A3=F3d=BC"))
        #expect(file.events.map(\.summary) == ["Łódź"])
        #expect(file.faults == [])
    }

    @Test(arguments: ["; charset=utf-8", "; charset=euc-kr", "; charset=unknown-8bit", ""])
    func bytesThatAreInvalidInThePartsCharsetAreRefusedAtTheirLine(parameter: String) throws {
        let mail = Self.latin2Part(parameter)
        let index = try #require(
            mail.split(separator: "\n", omittingEmptySubsequences: false).firstIndex { $0.hasPrefix("SUMMARY") })

        let error = try failure { try read(mail) }
        #expect(error.kind == .invalidEncoding && error.line == index + 1)
    }

    @Test(arguments: [("", "latin2"), ("; charset=latin2", "koi8-r")])
    func aNamedEncodingIsForPartsWithoutACharset(parameter: String, encoding: String) throws {
        let file = try ICSFile([ICSInput(Self.latin2Part(parameter).utf8, encoding: encoding)])
        #expect(file.events.map(\.summary) == ["Łódź"])
    }

    @Test func aLineThatStartsWithFromDoesNotEndAMessage() throws {
        let file = try read("From ann\n" + Self.multipart("a", Self.letter + "\nFrom noon on.\n", Self.plain))
        #expect(file.events.map(\.uid) == ["a"])
    }

    @Test(arguments: [
        ("Content-Type: message/rfc822\n\nTo:", " a:\n"), ("Content-Type: multipart/mixed; boundary=a\n\n", "--a\n\n"),
    ])
    func endlessAddressGroupsOrPartsAreRefused(start: String, repeated: String) throws {
        let mail = start + String(repeating: repeated, count: 200_000) + Self.plain
        #expect(try failure { try read(mail) }.kind == .limitExceeded)
    }

    @Test func everyMessageOfAMailboxIsRead() throws {
        let other = Self.attachment(Array(Fixtures.calendar("UID:b\nDTSTART:20240305").utf8))
        let file = try read("From ann\n\(Self.inBase64)\nFrom bob\n\(Self.letter)\nFrom eve\n\(other)")
        #expect(file.events.map(\.uid) == ["a", "b"])
    }

    @Test func aWarningHasItsLineInTheMail() throws {
        let part = "Content-Type: text/calendar\n\n" + Fixtures.calendar("\(basics)\nstray")
        let mail = Self.multipart("a", Self.letter, part)
        let index = try #require(mail.components(separatedBy: "\n").firstIndex { $0.hasPrefix("stray") })
        #expect(try read(mail).faults == ["strayLine \(index + 1)"])
    }

    @Test func anAttachedArchiveIsRead() throws {
        let folder = try ScratchFolder()
        try folder.write(Self.multipart("a", Self.attachment(archive([ZipMember("a.ics")]))), to: "a.eml")
        try folder.write(Self.letter, to: "letter.eml")

        let file = try ICSFile(contentsOf: folder.url)
        #expect(file.events.map(\.uid) == ["a"])
        #expect(file.faults == [])
        #expect(try failure { try ICSFile(contentsOf: folder["letter.eml"]) }.message.contains("mail with no calendar"))
    }

    @Test func theDepthOfPartsIsLimited() throws {
        let forwarding = "Content-Type: message/rfc822\n\n"
        #expect(try read(String(repeating: forwarding, count: ICSLimits.nesting) + Self.plain).events.count == 1)

        let tooDeep = String(repeating: forwarding, count: ICSLimits.nesting + 1) + Self.plain
        #expect(try failure { try read(tooDeep) }.kind == .limitExceeded)
    }
}
