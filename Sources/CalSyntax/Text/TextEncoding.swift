import CPlatform
import CalSupport

/// An encoding that the system's iconv can convert to UTF-8.
package struct TextEncoding: Hashable, Sendable {
    package static let utf8 = TextEncoding(name: "UTF-8", isASCIICompatible: true)

    /// UTF-32 comes first, because its little-endian mark starts with that of UTF-16.
    private static let byteOrderMarks: KeyValuePairs<String, [UInt8]> = [
        "UTF-32LE": [0xFF, 0xFE, 0, 0], "UTF-32BE": [0, 0, 0xFE, 0xFF],
        "UTF-16LE": [0xFF, 0xFE], "UTF-16BE": [0xFE, 0xFF], "UTF-8": [0xEF, 0xBB, 0xBF],
    ]

    /// iconv's name for it.
    package let name: String
    /// Whether it spells ASCII as ASCII, which UTF-16 and EBCDIC do not.
    let isASCIICompatible: Bool

    private init(name: String, isASCIICompatible: Bool) {
        self.name = name
        self.isASCIICompatible = isASCIICompatible
    }

    /// Looks up a name in any case.
    package init(named label: String) throws(ICSError) {
        let name = Self.superset(of: label.trimmed.uppercased())

        // iconv takes an empty name for the locale's encoding, and `//IGNORE` as permission to drop bytes.
        let isPlainName =
            !name.isEmpty && name.utf8.allSatisfy { $0.isLetter || $0.isDigit || "-_.:".utf8.contains($0) }
        guard isPlainName, let converter = Converter(from: name) else {
            throw ICSError(.unknownEncoding, "there is no encoding called \(label.quoted)")
        }

        let sample = Array("A=\n".utf8)
        self.init(name: name, isASCIICompatible: converter.convert(sample) == sample)
    }

    /// The encoding of a file: that of its byte-order mark, or else the one that is named, or else UTF-8.
    package init(of bytes: [UInt8], named label: String?) throws(ICSError) {
        if let name = Self.byteOrderMarks.first(where: { bytes.starts(with: $0.value) })?.key ?? label {
            try self.init(named: name)
        } else {
            self = .utf8
        }
    }

    /// A short text, such as one value, or `nil` if it is not valid in this encoding.
    package func string(from bytes: [UInt8]) -> String? {
        Converter(from: name)?.convert(bytes).flatMap { String(validating: $0, as: UTF8.self) }
    }

    /// UTF-8 text in this encoding, or `nil` if that lacks one of its characters.
    package func bytes(fromUTF8 text: [UInt8]) -> [UInt8]? {
        Converter(from: "UTF-8", to: name)?.convert(text)
    }

    /// Converts a file to UTF-8. Its lines keep their numbers, even where a fold splits a character.
    ///
    /// A file in UTF-8 is returned as it is. Its lines are validated when they are unfolded.
    package func convertToUTF8(_ bytes: [UInt8], file: String) throws(ICSError) -> [UInt8] {
        guard self != .utf8 else { return bytes }
        guard let converter = Converter(from: name) else { throw invalidText(in: file, line: 1) }

        var input = bytes
        var output: [UInt8] = []
        var position = converter.convert(input[...], into: &output)
        while position < input.count {
            guard isASCIICompatible, input.moveByteBeforeFold(splittingCharacterAt: position) else {
                throw invalidText(in: file, line: output.lineEndCount + 1)
            }
            position = converter.convert(input[position...], into: &output)
        }
        converter.flush(into: &output)
        return output
    }

    func invalidText(in file: String, line: Int) -> ICSError {
        ICSError(.invalidEncoding, file: file, line: line, "the text is not valid \(name)")
    }

    /// Programs label text with the name of a standard, and also write the characters that were added to it later.
    private static func superset(of name: String) -> String {
        switch name {
        case "UTF8", "US-ASCII", "ASCII": "UTF-8"
        case "ISO-8859-1", "LATIN1": "WINDOWS-1252"
        case "GB2312", "GBK": "GB18030"
        case "SHIFT_JIS", "SHIFT-JIS", "SJIS", "X-SJIS", "WINDOWS-31J": "CP932"
        case "EUC-KR", "KS_C_5601-1987": "CP949"
        default: name
        }
    }
}

/// Owns an iconv descriptor.
private final class Converter {
    private let descriptor: iconv_t
    private var buffer = [CChar](repeating: 0, count: 4096)

    init?(from source: String, to target: String = "UTF-8") {
        guard let descriptor = iconv_open(target, source), descriptor != iconv_t(bitPattern: -1) else { return nil }
        self.descriptor = descriptor
    }

    deinit {
        iconv_close(descriptor)
    }

    /// The whole of `input`, or `nil` if it is not valid.
    func convert(_ input: [UInt8]) -> [UInt8]? {
        var output: [UInt8] = []
        guard convert(input[...], into: &output) == input.endIndex else { return nil }
        flush(into: &output)
        return output
    }

    /// Converts up to the first character that is not valid. Returns the index at which it stopped.
    func convert(_ input: ArraySlice<UInt8>, into output: inout [UInt8]) -> Int {
        input.withUnsafeBytes { bytes in
            var next = UnsafeMutablePointer(mutating: bytes.baseAddress?.assumingMemoryBound(to: CChar.self))
            var unread = bytes.count
            var unreadBefore = Int.max
            while unread > 0, unread < unreadBefore {
                unreadBefore = unread
                append(to: &output) { iconv(descriptor, &next, &unread, $0, $1) }
            }
            return input.endIndex - unread
        }
    }

    /// Some converters hold the last letter back, in case an accent follows.
    func flush(into output: inout [UInt8]) {
        append(to: &output) { iconv(descriptor, nil, nil, $0, $1) }
    }

    private func append(
        to output: inout [UInt8],
        writtenBy write: (UnsafeMutablePointer<UnsafeMutablePointer<CChar>?>, UnsafeMutablePointer<Int>) -> Int
    ) {
        buffer.withUnsafeMutableBufferPointer { buffer in
            var next = buffer.baseAddress
            var room = buffer.count
            _ = write(&next, &room)
            output += UnsafeRawBufferPointer(buffer).dropLast(room)
        }
    }
}

extension [UInt8] {
    /// Moves the first byte after a fold in front of it. Fails if no fold lies inside the character at `start`.
    fileprivate mutating func moveByteBeforeFold(splittingCharacterAt start: Int) -> Bool {
        let maxCharacterLength = 4
        guard let fold = self[start...].prefix(maxCharacterLength).firstIndex(where: \.isLineEnd), fold > start,
            let next = self[fold...].firstIndex(where: { !$0.isLineEnd && !$0.isBlank }), self[next - 1].isBlank
        else { return false }

        replaceSubrange(fold...next, with: [self[next]] + self[fold..<next])
        return true
    }
}
