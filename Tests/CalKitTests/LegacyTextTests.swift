import CalKit
import Foundation
import Testing

/// Text that is not UTF-8.
struct LegacyTextTests {
    /// A calendar with an event for each line, which is the fourth of its five.
    private func calendar(_ lines: [UInt8]...) -> [UInt8] {
        var bytes = Array("BEGIN:VCALENDAR\r\n".utf8)
        for (index, line) in lines.enumerated() {
            bytes += "BEGIN:VEVENT\r\nUID:\(index)\r\nDTSTART:2024030\(index + 1)T090000Z\r\n".utf8
            bytes += line + "\r\nEND:VEVENT\r\n".utf8
        }
        return bytes + "END:VCALENDAR\r\n".utf8
    }

    private func line(_ head: String = "SUMMARY:", hex: String) throws -> [UInt8] {
        let digits = Array(hex)
        let bytes = try stride(from: 0, to: digits.count, by: 2).map { start in
            try #require(UInt8(String(digits[start...start + 1]), radix: 16))
        }
        return head.utf8 + bytes
    }

    @Test(arguments: [
        ("高等数学（下）习题课", "b8dfb5c8cafdd1a7a3a8cfc2a3a9cfb0cce2bfce"),
        ("禁止行人通行", "bdfbd6b9d0d0c8cbcda8d0d0"),
        ("建設中", "8c9a90dd9286"),
        ("ПЛАНЕРКА", "cfcbc0cdc5d0cac0"),
        ("开会", "bfaabbe1"),
        ("Zoom 会议 2", "5a6f6f6d20bbe1d2e92032"),
        ("会議の予定です", "89ef8b6382cc975c92e882c582b7"),
        ("予定表", "975c92e8955c"),
        ("Zoomミーティング", "5a6f6f6d837e815b836583428393834f"),
        ("Встреча команды", "c2f1f2f0e5f7e020eaeeece0ede4fb"),
        ("ВСТРЕЧА В ОФИСЕ", "c2d1d2d0c5d7c020c220ced4c8d1c5"),
        ("Обед", "cee1e5e4"),
        ("Зустріч із Zoom", "c7f3f1f2f0b3f720b3e7205a6f6f6d"),
    ])
    func aPlainEncodingIsReadWithAWarning(summary: String, hex: String) throws {
        let readings = try Readings(bytes: calendar(line(hex: hex)))

        try readings.expect(\.summary, [summary])
        #expect(readings.file.report.warnings.map(\.line) == [5])
        readings.export.expectWellFormed()
    }

    @Test(arguments: [
        "Réunion d’été à l’école, déjà créée", "Größere Änderungen für Jürgen", "GRÖßE ÄÖÜ", "äöüß", "éèêë àâ",
        "INFORMAÇÃO E AÇÕES", "PÄÄTÖS HÄÄYÖ", "rock’n’roll", "“I’m in”——“it’s on”", "þýðing á íslensku", "½ × ¾ ± °§",
    ])
    func westernTextIsWindows1252(summary: String) throws {
        let bytes = try #require("SUMMARY:\(summary)".data(using: .windowsCP1252))
        let readings = try Readings(bytes: calendar(Array(bytes)))

        try readings.expect(\.summary, [summary])
        #expect(readings.file.report.warnings.map { $0.message.contains("Windows-1252") } == [true])
    }

    @Test(arguments: [
        ("ISO-8859-2", "a3f364bc", "Łódź"), ("\"koi8-r\"", "e4c1", "Да"), ("Shift_JIS", "955c", "表"),
        ("windows-1255", "f9ece5ed", "שלום"), ("no-such-set", "e9", "é"), ("UTF-8", "e9", "é"),
    ])
    func aCharsetIsHonoured(name: String, hex: String, summary: String) throws {
        let readings = try Readings(bytes: calendar(line("SUMMARY;CHARSET=\(name):", hex: hex)))

        try readings.expect(\.summary, [summary])
        #expect(Set(readings.file.report.warnings.map(\.line)) == [5])
    }

    @Test func theWholeFileTellsWhatAShortLineIs() throws {
        // The second is valid UTF-8 by chance, and the third is that by design.
        let bytes = try calendar(line(hex: "b8dfb5c8cafdd1a7"), line(hex: "d1a7"), Array("SUMMARY:日本".utf8))
        let readings = try Readings(bytes: bytes)

        try readings.expect(\.summary, ["高等数学", "学", "日本"])
        #expect(readings.file.report.warnings.map(\.line) == [5, 10])
    }

    @Test func aFoldInsideACharacterCostsNoLineNumber() throws {
        let readings = try Readings(bytes: calendar(line(hex: "b8dfb50d0a20c8"), Array("no property".utf8)))

        try readings.expect(\.summary, ["高等", ""])
        #expect(readings.file.report.warnings.map(\.line) == [5, 11])
    }

    @Test func oneBadByteLeavesUTF8Alone() throws {
        let readings = try Readings(bytes: calendar("SUMMARY:Встреча команды".utf8 + [0xD0]))

        try readings.expect(\.summary, ["Встреча командыÐ"])
    }
}
