import CPlatform
import CalSupport

/// A character set that the system's iconv can turn into UTF-8. An instance is for one thread.
final class Charset {
    private static let longestName: Int = 40
    /// The most that one byte of any character set becomes.
    private static let mostBytesPerByte: Int = 4

    private let converter: iconv_t

    /// Fails for a name that iconv does not know, and for one that means no more than a file with no label does.
    init?(named label: String) {
        let name = Self.supersetName(for: label.trimmed.asciiUppercased)
        let isName = (1...Self.longestName).contains(name.utf8.count) && !name.containsByte { !$0.isNameByte }
        guard isName, !Self.isUTF8(name) else { return nil }

        let failure = iconv_t(bitPattern: -1)
        guard let converter = iconv_open("UTF-8", name), converter != failure else { return nil }
        self.converter = converter
    }

    deinit {
        iconv_close(converter)
    }

    /// Whether text with this label is UTF-8 as it stands.
    static func isUTF8(_ label: String) -> Bool {
        ["UTF-8", "UTF8", "US-ASCII", "ASCII"].contains(label.trimmed.asciiUppercased)
    }

    /// The text as UTF-8, or `nil` if it is not in this character set.
    func decode(_ bytes: [UInt8]) -> [UInt8]? {
        // An earlier failure may have left a shift state behind.
        iconv(converter, nil, nil, nil, nil)

        var decoded: [UInt8] = []
        var input = bytes
        var unread = input.count
        var chunk = [UInt8](repeating: 0, count: Self.mostBytesPerByte * min(input.count + 1, 1 << 14))
        while unread > 0 {
            let unreadBefore = unread
            let writtenCount = convert(&input, unread: &unread, into: &chunk)
            guard unread < unreadBefore else { return nil }
            decoded += chunk[..<writtenCount]
        }

        // Some converters hold the last letter back, in case an accent follows.
        let heldCount = chunk.withUnsafeMutableBytes { output in
            var target = output.baseAddress?.assumingMemoryBound(to: CChar.self)
            var room = output.count
            iconv(converter, nil, nil, &target, &room)
            return output.count - room
        }
        return decoded + chunk[..<heldCount]
    }

    /// Converts as much of the last `unread` bytes as fits and is valid. Gives the number of bytes written.
    private func convert(_ bytes: inout [UInt8], unread: inout Int, into chunk: inout [UInt8]) -> Int {
        bytes.withUnsafeMutableBytes { input in
            chunk.withUnsafeMutableBytes { output in
                var source = input.baseAddress?.advanced(by: input.count - unread).assumingMemoryBound(to: CChar.self)
                var target = output.baseAddress?.assumingMemoryBound(to: CChar.self)
                var room = output.count
                iconv(converter, &source, &unread, &target, &room)
                return output.count - room
            }
        }
    }

    /// Programs label text with a standard's name, and write what Windows has added to that standard.
    private static func supersetName(for name: String) -> String {
        switch name {
        case "ISO-8859-1", "LATIN1": "WINDOWS-1252"
        case "GB2312", "GBK": "GB18030"
        case "SHIFT_JIS", "SHIFT-JIS", "SJIS", "X-SJIS", "WINDOWS-31J": "CP932"
        case "EUC-KR", "KS_C_5601-1987": "CP949"
        default: name
        }
    }
}

extension Collection<UInt8> {
    var isValidUTF8: Bool { String(validating: self, as: UTF8.self) != nil }

    /// Whether it has the control that ISO 2022, which is all ASCII, changes its character set with.
    var hasShifts: Bool { contains(0x1B) }
}
