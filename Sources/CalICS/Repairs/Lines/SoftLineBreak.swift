import CalSupport

/// A quoted-printable value whose line ends in `=`, and goes on in the next with no blank before it.
///
/// ``EncodedText`` decodes the value, and gives the warning.
enum SoftLineBreak {
    /// Whether the line that starts so may have such breaks.
    static func isPossible(in line: ByteView) -> Bool {
        let longestHead = 256
        let head = line.prefix(longestHead).prefix { $0 != ":" }.filter { $0 > .space }
        return head.split { $0 == ";" || $0 == "=" }.dropFirst().contains {
            $0.starts(withAnyCase: QuotedPrintable.name)
        }
    }

    /// Some programs end the last line with `=` too, so the next property is not taken for more of the value.
    static func isContinued(by rest: ByteView) -> Bool {
        let next = rest.prefix(LineReader.lookahead).prefix { !$0.isLineEnd }
        return !next.isMarker && !next.startsWithKnownName
    }

    /// The line in one piece, with neither soft breaks nor folds.
    static func joined(_ written: ByteView) -> [UInt8] {
        var joined: [UInt8] = []
        for var piece in written.split(whereSeparator: \.isLineEnd) {
            // A fold may fall inside an escape, between the `=` and its digits.
            let isFold = piece.first?.isBlank == true
            let digits = piece.dropFirst().prefix(2)
            let completesEscape = isFold && UInt8(hexDigits: digits) != nil && digits.allSatisfy { $0 == $0.uppercased }
            let followsBreak = joined.last == UInt8(ascii: "=") && !completesEscape

            if followsBreak {
                joined.removeLast()
            }
            // After a soft break, a space is part of the text.
            if isFold, !followsBreak || piece.first == .tab {
                piece = piece.dropFirst()
            }
            joined += piece
        }
        return joined
    }
}
