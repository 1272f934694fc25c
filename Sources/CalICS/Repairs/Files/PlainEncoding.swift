import CalSupport

/// An encoding that text can plainly be in, though nothing says so.
///
/// Nearly any bytes decode in each of them, so that proves little. What tells is whether they spell words: western
/// text has its accents and quotation marks singly, among ASCII letters.
enum PlainEncoding: String {
    case gb18030 = "GB18030"
    case shiftJIS = "Shift_JIS"
    case windows1251 = "Windows-1251"

    init?(of bytes: [UInt8]) {
        let chinese = DoubleByteText.chinese.fit(of: bytes)
        let japanese = DoubleByteText.japanese.fit(of: bytes)

        // Cyrillic capitals pair up as common hanzi, so a perfect fit says little about them.
        let hasPerfectFit = (chinese == .perfect || japanese == .perfect) && !CyrillicWords.areAllCapitals(bytes)
        if !hasPerfectFit, CyrillicWords.fill(bytes) {
            self = .windows1251
        } else if chinese != .poor {
            self = .gb18030
        } else if japanese != .poor {
            self = .shiftJIS
        } else {
            return nil
        }
    }
}

/// Where an encoding of two bytes a character has those of everyday text.
private struct DoubleByteText {
    enum Fit {
        case poor
        /// Two thirds of the characters are common ones, and some of them stand side by side.
        case good
        /// All of them are.
        case perfect
    }

    /// Punctuation, and the first level of hanzi.
    static let chinese: DoubleByteText = DoubleByteText(
        leads: [0x81...0xFE], commonLeads: [0xA1...0xA3, 0xB0...0xD7], commonTrails: 0xA1...0xFE)
    /// Punctuation, kana, and the first level of kanji.
    static let japanese: DoubleByteText = DoubleByteText(
        leads: [0x81...0x9F, 0xE0...0xFC], commonLeads: [0x81...0x83, 0x88...0x98], commonTrails: 0x40...0xFC)

    private static let westernQuotesAndDashes: ClosedRange<UInt8> = 0x91...0x97
    private static let lowestTrail: UInt8 = 0x40

    let leads: [ClosedRange<UInt8>]
    let commonLeads: [ClosedRange<UInt8>]
    let commonTrails: ClosedRange<UInt8>

    func fit(of bytes: [UInt8]) -> Fit {
        var commonCount = 0
        var oddCount = 0
        var runLength = 0
        var runIsTelling = false
        var hasWord = false

        var rest = bytes[...]
        while let lead = rest.popFirst() {
            var trail: UInt8 = 0
            if leads.contains(where: { $0.contains(lead) }), let next = rest.first, next >= Self.lowestTrail {
                trail = rest.removeFirst()
            }

            guard commonTrails.contains(trail), commonLeads.contains(where: { $0.contains(lead) }) else {
                if !UTF8.isASCII(lead) {
                    oddCount += 1
                }
                runLength = 0
                runIsTelling = false
                continue
            }

            // The middle of "rock’n’roll" is two kanji.
            let mayBeWestern = Self.westernQuotesAndDashes.contains(lead) && (UTF8.isASCII(trail) || trail == lead)
            commonCount += 1
            runLength += 1
            runIsTelling = runIsTelling || !mayBeWestern
            hasWord = hasWord || (runLength >= 2 && runIsTelling)
        }

        guard hasWord, commonCount >= 2 * oddCount else { return .poor }
        guard oddCount == 0 else { return .good }
        return .perfect
    }
}

/// Tells words in Windows-1251 from western letters, which have the same bytes.
private enum CyrillicWords {
    private static let capitals: ClosedRange<UInt8> = 0xC0...0xDF
    private static let fewestLetters: Int = 4
    /// Two Chinese characters may look like four capitals.
    private static let fewestCapitals: Int = 6

    /// The lower-case letter of each byte that is one.
    private static let letters: [UInt8: Character] = {
        let charset = Charset(named: PlainEncoding.windows1251.rawValue)
        var letters: [UInt8: Character] = [:]
        for byte in UInt8(0x80)...0xFF {
            guard let text = charset?.decode([byte]), let letter = String(utf8: text).lowercased().first else {
                continue
            }
            if "абвгдеёжзийклмнопрстуфхцчшщъыьэюяіїєґўјљњћђџ".contains(letter) {
                letters[byte] = letter
            }
        }
        return letters
    }()

    /// Whether two thirds of the bytes that are not ASCII are in words that can be spoken.
    static func fill(_ bytes: [UInt8]) -> Bool {
        let words = bytes.split { !$0.isLetter && letters[$0] == nil }.filter(isWord)
        let wordBytes = words.joined()
        let otherCount = bytes.count { !UTF8.isASCII($0) } - wordBytes.count

        var fewest = fewestLetters
        if wordBytes.allSatisfy(capitals.contains) {
            fewest = fewestCapitals
        }
        return words.contains { $0.count >= 3 } && wordBytes.count >= fewest && wordBytes.count >= 2 * otherCount
    }

    static func areAllCapitals(_ bytes: [UInt8]) -> Bool {
        bytes.allSatisfy { UTF8.isASCII($0) || capitals.contains($0) }
    }

    private static func isWord(_ written: ArraySlice<UInt8>) -> Bool {
        // The `n` of an escaped line break stands right before the word.
        var word = written
        if word.first == UInt8(ascii: "n") {
            word.removeFirst()
        }
        guard !word.contains(where: \.isLetter) else { return false }

        let tail = word.dropFirst().filter { $0 >= capitals.lowerBound }
        let hasOneCase = tail.allSatisfy(capitals.contains) || !tail.contains(where: capitals.contains)
        let spelled = word.compactMap { letters[$0] }
        return hasOneCase && spelled.contains(where: isVowel) && zip(spelled, spelled.dropFirst()).allSatisfy(mayFollow)
            && !spelled.starts(with: "йи")
    }

    private static func isVowel(_ letter: Character) -> Bool {
        "аеёиоуыэюяіїє".contains(letter)
    }

    /// `é`, `ü` and `û` are letters that have few places in a word.
    private static func mayFollow(_ first: Character, _ second: Character) -> Bool {
        switch second {
        case "й": isVowel(first)
        case "ь", "ы": !isVowel(first)
        default: true
        }
    }
}
