import CalSupport
import Testing

struct DigitTests {
    @Test(arguments: ["0": 0, "007": 7, "999999999999999999": 999_999_999_999_999_999])
    func digitsAreRead(text: String, number: Int) {
        #expect(Int(digits: text.utf8) == number)
    }

    @Test(arguments: ["", "-1", "+1", "1 ", "1.5", "٣", "9999999999999999999"])
    func anythingElseIsNoNumber(text: String) {
        #expect(Int(digits: text.utf8) == nil)
    }

    @Test func everyFieldMustBeANumber() {
        #expect("9:05:0".utf8.numbers(separatedBy: ":") == [9, 5, 0])
        #expect("9::0".utf8.numbers(separatedBy: ":") == nil)
        #expect("".utf8.numbers(separatedBy: ":") == nil)
    }

    @Test func paddingGoesAfterTheSignAndCutsNothing() {
        #expect([7, -7, 12345].map { $0.padded(to: 3) } == ["007", "-007", "12345"])
        #expect(Int.min.padded(to: 2) == String(Int.min))
        #expect(255.hex(paddedTo: 4) == "00ff")
        #expect(255.hex(paddedTo: 1, uppercase: true) == "FF")
    }

    @Test(arguments: [999: "999", 1000: "1,000", -1_002_003: "-1,002,003", Int.min: "-9,223,372,036,854,775,808"])
    func thousandsAreGrouped(number: Int, text: String) {
        #expect(number.grouped == text)
    }
}
