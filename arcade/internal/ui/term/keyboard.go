package term

import (
	"slices"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/width"
)

const usLetters = "qwertyuiopasdfghjklzxcvbnm"

// layouts hold what the keys of usLetters type. Where two share a letter, the commoner comes first.
var layouts = [][]rune{
	[]rune("йцукенгшщзфывапролдячсмить"), // Russian, Kazakh
	[]rune("йцукенгшщзфівапролдячсмить"), // Ukrainian
	[]rune("йцукенгшўзфывапролдячсміть"), // Belarusian
	[]rune("љњертзуиопасдфгхјклѕџцвбнм"), // Serbian
	[]rune(";ςερτυθιοπασδφγηξκλζχψωβνμ"), // Greek
	[]rune("/'קראטוןםפשדגכעיחלךזסבהנמצ"), // Hebrew
	[]rune("/׳קראטוןםפשדגכעיחלךזסבהנמצ"), // Hebrew on a Mac
	[]rune("ضصثقفغعهخحشسيبلاتنمئءؤرﻻىة"), // Arabic
	[]rune("ضصثقفغعهخحشسیبلاتنمظطزرذدپ"), // Persian
	[]rune("քոերտըւիօպասդֆգհյկլզղցվբնմ"), // Armenian, phonetic
	[]rune("ქწერტყუიოპასდფგჰჯკლზხცვბნმ"), // Georgian
	[]rune("ौैाीूबहगदजोे्िुपरकतॆंमनवलस"), // Hindi, InScript
	[]rune("ๆไำพะัีรนยฟหกดเ้่าสผปแอิืท"), // Thai
	[]rune("ㅂㅈㄷㄱㅅㅛㅕㅑㅐㅔㅁㄴㅇㄹㅎㅗㅓㅏㅣㅋㅌㅊㅍㅠㅜㅡ"), // Korean
	[]rune("たていすかんなにらせちとしはきくまのりつさそひこみも"), // Japanese kana
}

// keyboard finds the key that typed a character. A terminal does not tell its
// layout, so the one that typed the last letter is tried first.
type keyboard struct{ layout []rune }

func (k *keyboard) keyOf(char rune) Code {
	if folded := width.LookupRune(char).Folded(); folded != 0 { // full-width letters, from an input method
		char = folded
	}
	char = unicode.ToLower(char)
	switch {
	case char >= 'a' && char <= 'z':
		k.layout = nil
	case char >= utf8.RuneSelf && !slices.Contains(k.layout, char):
		if i := slices.IndexFunc(layouts, func(layout []rune) bool { return slices.Contains(layout, char) }); i >= 0 {
			k.layout = layouts[i]
		}
	}
	if place := slices.Index(k.layout, char); place >= 0 {
		return Code(usLetters[place])
	}
	return Code(char)
}
