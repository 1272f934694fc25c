import CalDates
import CalEvents
import CalICS
import Foundation
import TestSupport
import Testing

struct EncodingTests {
    /// A calendar whose line 5 starts with `head` and goes on with these bytes.
    private func calendar(_ head: String = "SUMMARY:", hex: String, then tail: String = "") throws -> [UInt8] {
        let digits = Array(hex.filter { $0 != " " })
        let bytes = try stride(from: 0, to: digits.count, by: 2).map { start in
            try #require(UInt8(String(digits[start...start + 1]), radix: 16))
        }
        let opening = "BEGIN:VCALENDAR\r\nBEGIN:VEVENT\r\nUID:a\rDTSTART:20240304\n\(head)"
        return opening.utf8 + bytes + "\(tail)\r\nEND:VEVENT\r\nEND:VCALENDAR\r\n".utf8
    }

    @Test(arguments: [
        String.Encoding.utf8, .utf16LittleEndian, .utf16BigEndian, .utf32LittleEndian, .utf32BigEndian,
    ])
    func aByteOrderMarkNamesTheEncoding(encoding: String.Encoding) throws {
        let text = "\u{FEFF}" + Fixtures.calendar("\(basics)\nSUMMARY:Grüße 🎉")
        let data = try #require(text.data(using: encoding))

        for name in [nil, "koi8-r"] {
            let file = try ICSFile([ICSInput(data, encoding: name)])
            #expect(file.events.map(\.summary) == ["Grüße 🎉"])
            #expect(file.faults == [])
        }
    }

    @Test(arguments: [
        ("windows-1252", "80 20 e9 93", "€ é“"), ("latin1", "80 e9", "€é"), ("ISO-8859-2", "a3 f3 64 bc", "Łódź"),
        ("koi8-r", "e4 c1", "Да"), ("euc-kr", "c8b8 c0c7", "회의"), ("big5", "b77c c4b3", "會議"),
        ("Shift_JIS", "975c 92e8 955c", "予定表"), ("windows-1255", "f9 ec e5 ed", "שלום"),
        ("iso-2022-jp", "1b2442 4d3d 446a 1b2842", "予定"), ("windows-1252", "c3 a9", "Ã©"),
    ])
    func aNamedEncodingIsReadAndExportedAsUTF8(name: String, hex: String, summary: String) throws {
        let file = try ICSFile([ICSInput(calendar(hex: hex), encoding: name)])

        #expect(file.events.map(\.summary) == [summary])
        #expect(file.faults == [])
        #expect(try file.lines().contains("SUMMARY:\(summary)"))
    }

    @Test func aLongTextIsConvertedWhole() throws {
        let bytes = try calendar(hex: String(repeating: "b8df", count: 10_000))
        let file = try ICSFile([ICSInput(bytes, encoding: "gb18030")])
        #expect(file.events.map(\.summary) == [String(repeating: "高", count: 10_000)])
    }

    @Test(arguments: [
        ("utf-8", "e2 0d0a20 82 0d0a09 ac", "€"), ("gb18030", "b8df b5 0d0a20 c8 0a20 41", "高等A"),
        ("gb18030", "9439 0d0a20 bd 0d0a20 35", "🎉"), ("Shift_JIS", "95 0d0a20 0d0a20 5c", "表"),
    ])
    func aFoldMaySplitACharacterAndCostsNoLineNumber(name: String, hex: String, summary: String) throws {
        let file = try ICSFile([ICSInput(calendar(hex: hex, then: "\r\nno property"), encoding: name)])

        #expect(file.events.map(\.summary) == [summary])
        #expect(file.faults == ["strayLine 8"])
    }

    @Test(
        arguments: [
            (nil, "e9", 5), (nil, "c3a9 0d0a20 61 0d0a20 e9 61", 7), (nil, "e2 0d0a20 82", 5), (nil, "eda080", 5),
            (nil, "c3 0d0a20 a9 0d0a 583a ff", 7), ("windows-1252", "e9 0d0a20 81", 6), ("gb18030", "b8df b5", 5),
            ("gb18030", "b5 0d0a20 2c", 5),
        ] as [(String?, String, Int)])
    func invalidTextIsRefusedWithItsFirstBadLine(name: String?, hex: String, line: Int) throws {
        let error = try failure { try ICSFile([ICSInput(calendar(hex: hex), name: "a.ics", encoding: name)]) }

        #expect(error.kind == .invalidEncoding)
        #expect(error.description == "a.ics:\(line): the text is not valid \(name?.uppercased() ?? "UTF-8")")
    }

    @Test func halfACharacterInUTF16IsRefused() throws {
        let text = try #require(("\u{FEFF}" + Fixtures.calendar(basics)).data(using: .utf16LittleEndian))
        #expect(try failure { try ICSFile([ICSInput(text + [0x3C, 0xD8])]) }.kind == .invalidEncoding)
    }

    @Test func aBinaryFileIsNoCalendar() throws {
        #expect(try failure { try ICSFile([ICSInput("%PDF-1.7\n".utf8 + [0xE2, 0xE3])]) }.kind == .notACalendar)
    }

    @Test(arguments: ["klingon", "", "!", "utf-8//IGNORE"])
    func anUnknownNameIsRefused(name: String) throws {
        #expect(try failure { try ICSInput.load([], encoding: name) }.kind == .unknownEncoding)
        #expect(try failure { try ICSFile([ICSInput(calendar(hex: ""), encoding: name)]) }.kind == .unknownEncoding)
    }

    @Test func oneInvalidFileOfManyIsSkippedButReplacesNothing() throws {
        let folder = try ScratchFolder()
        try Data(calendar(hex: "e9")).write(to: folder["a.ics"])
        try folder.write(Fixtures.calendar("UID:b\nDTSTART:20240305\nSUMMARY:Tea"), to: "b.ics")

        let file = try ICSFile(contentsOf: folder.url)
        #expect(file.events.map(\.uid) == ["b"])
        #expect(file.faults == ["invalidEncoding 5"])

        var options = ImportOptions()
        options.calendar = "Work"
        options.replaces = true
        let inputs = try ICSInput.load(contentsOf: folder.url)
        let error = try failure { try ImportBatch(inputs, options: options, zones: Fixtures.zones, now: nil) }
        #expect(error.kind == .invalidEncoding)

        let named = try ICSFile(ICSInput.load(contentsOf: folder.url, encoding: "windows-1252"))
        #expect(named.events.map(\.summary) == ["é", "Tea"])
    }

    @Test(
        arguments: [
            (nil, ";CHARSET=koi8-r:=E4=C1 é", "Да é"), ("koi8-r", ":=E4=C1", "Да"),
            ("koi8-r", ";CHARSET=UTF-8:=C3=A9", "é"),
            (nil, ":Caf=E9=", "Caf=E9"), (nil, ";CHARSET=klingon:Caf=E9", "Caf=E9"),
        ] as [(String?, String, String)])
    func quotedPrintableIsInItsCharsetOrElseLikeTheFile(name: String?, written: String, summary: String) throws {
        let bytes = try calendar("SUMMARY;ENCODING=QUOTED-PRINTABLE" + written, hex: "")
        let file = try ICSFile([ICSInput(bytes, encoding: name)])

        #expect(file.events.map(\.summary) == [summary])
        #expect(file.faults == ["unreadableValue 5"])
    }

    @Test func aValueIsNotDecodedTwice() throws {
        let bytes = try calendar("SUMMARY;CHARSET=ISO-8859-2:", hex: "a9 e1 72 6b 61")
        #expect(try ICSFile([ICSInput(bytes, encoding: "ISO-8859-2")]).events.map(\.summary) == ["Šárka"])
    }

    @Test(arguments: 0..<4)
    func foldingNeverSplitsACharacter(padding: Int) throws {
        let summary = String(repeating: "x", count: padding) + String(repeating: "🎉é日", count: 40)
        let file = try read(Fixtures.calendar("\(basics)\nSUMMARY:\(summary)"))
        for line in try file.icsData().split(separator: 10) {
            #expect(line.count <= 76 && line.last == 13 && String(validating: line, as: UTF8.self) != nil)
        }
        #expect(try file.readAgain().events.map(\.summary) == [summary])
    }
}
