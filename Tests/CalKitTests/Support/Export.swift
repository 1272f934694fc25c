import CalKit
import Foundation
import Testing

/// What an export wrote, taken apart without the help of the reader under test.
struct Export {
    private static let octetsPerLine: Int = 75

    let data: Data

    init(of source: some ICSExporting, _ options: ExportOptions = ExportOptions()) throws {
        data = try source.icsData(options)
    }

    var text: String { String(decoding: data, as: UTF8.self) }

    /// The lines, unfolded.
    var lines: [String] {
        let unfolded = text.replacingOccurrences(of: "\r\n ", with: "")
        return unfolded.components(separatedBy: "\r\n").dropLast()
    }

    /// The lines of the properties with this name.
    func lines(named name: String) -> [String] {
        lines.filter { $0.hasPrefix(name + ":") || $0.hasPrefix(name + ";") }
    }

    /// Expects one `VCALENDAR` in UTF-8 with CRLF, folded at 75 octets and never inside a character.
    func expectWellFormed(sourceLocation: SourceLocation = #_sourceLocation) {
        let carriageReturn = UInt8(ascii: "\r")
        let lineFeed = UInt8(ascii: "\n")
        #expect(data.last == lineFeed, sourceLocation: sourceLocation)

        for line in data.dropLast().split(separator: lineFeed, omittingEmptySubsequences: false) {
            let content = line.dropLast()
            #expect(line.last == carriageReturn, sourceLocation: sourceLocation)
            #expect(!content.contains(carriageReturn), sourceLocation: sourceLocation)
            #expect(content.count <= Self.octetsPerLine, sourceLocation: sourceLocation)
            #expect(String(validating: content, as: UTF8.self) != nil, sourceLocation: sourceLocation)
        }

        let lines = lines
        #expect(lines.first == "BEGIN:VCALENDAR", sourceLocation: sourceLocation)
        #expect(lines.last == "END:VCALENDAR", sourceLocation: sourceLocation)
        #expect(lines.count { $0 == "BEGIN:VCALENDAR" } == 1, sourceLocation: sourceLocation)
    }
}
