# CEL rules on one value. Most of them cover a place where the `cel` and `kube-cel` crates differ from an API server.
# A server would refuse a few of them for their estimated cost, which crdsmith does not check.
schema:
  type: object
  properties:
    text: &text { type: string, maxLength: 50 }
    absent: *text
    empty: { type: string, nullable: true }
    max-age: { type: integer }
    namespace: *text
    snake_case: { type: integer }
    ratio: { type: number }
    port: { x-kubernetes-int-or-string: true, maxLength: 10 }
    wait: { type: string, format: duration }
    since: { type: string, format: date-time }
    data: { type: string, format: byte, maxLength: 50 }
    numbers: { type: array, maxItems: 5, items: { type: integer } }
    set: &set { type: array, maxItems: 5, x-kubernetes-list-type: set, items: *text }
    reversed: *set
    labels: { type: object, maxProperties: 5, additionalProperties: *text }
    rows: { type: array, maxItems: 5, items: &row { type: object, properties: { size: { type: integer } } } }
    row: *row
    noRow: *row
value:
  text: héllo
  empty: null
  max-age: 3
  namespace: web
  snake_case: 1
  ratio: 2
  port: 50%
  wait: 90s
  since: "2024-03-01T10:00:00Z"
  data: aGk=
  numbers: [3, 1, 2]
  set: [a, b]
  reversed: [b, a]
  labels: { app: web, a.b/c: d }
  rows: [{}, { size: 1 }]
  row: { size: 1 }
hold:
  - self.text.size() == 5 && size(self.numbers) == 3 && self.labels.size() == 2
  - self.max__dash__age == 3 && self.__namespace__ == 'web' && self.namespace == 'web' && self.snake_case == 1
  - "!has(self.absent) && !has(self.empty) && has(self.labels.app) && !!has(self.text)"
  - self.labels['a.b/c'] == 'd' && 'app' in self.labels && 2 in self.numbers && !(5 in self.numbers)
  - self.ratio == 2.0 && self.ratio / 4.0 == 0.5 && self.ratio > 1 && 1 < self.ratio && dyn(2) == self.ratio
  - type(self.port) == string && type(1) == int && type(self.wait) == google.protobuf.Duration
  - "type(self.port) == int ? self.port > 0 : self.port.endsWith('%')"
  - self.wait == duration('1m30s') && self.wait < duration('1.5h') && string(self.wait) == '90s'
  - duration(self.wait) > duration('1µs') && self.wait.getSeconds() == 90 && -1 < 0
  - self.since + self.wait > timestamp('2024-03-01T10:01:00Z') && self.since.getFullYear() == 2024
  - string(self.since) == '2024-03-01T10:00:00Z' && int(self.since) == 1709287200
  - self.data == b'hi' && size(self.data) == 2 && string(self.data) == 'hi'
  - self.set == self.reversed && self.set == ['b', 'a'] && self.numbers != [1, 2, 3]
  - self.rows.exists(row, row.size == 1)
  - "!self.rows.all(row, row.size == 2)"
  - self.absent == 'a' || true
  - self.numbers.exists_one(n, n == 1) && self.numbers.filter(n, n > 1).map(n, n * 2) == [6, 4]
  - self.labels.all(key, self.labels[key] != '') && self.labels.all(key, value, key != value)
  - self.numbers.exists(i, n, i == 1 && n == 1) && self.numbers.existsOne(i, n, i == n - 3)
  - self.numbers.transformList(i, n, i + n) == [3, 2, 4] && self.numbers.transformList(i, n, i > 1, n) == [2]
  - self.?absent.orValue('a') == 'a' && self.?text.hasValue() && self.?row.size.value() == 1
  - "!self.?noRow.size.hasValue() && !has(self.?noRow.size) && has(self.?row.size) && !self.labels[?'b'].hasValue()"
  - self.?absent == optional.none() && self.?text == optional.of('héllo') && self.?absent.or(self.?text).hasValue()
  - self.?text.optMap(text, text.size()).value() == 5 && !self.?noRow.optFlatMap(row, row.?size).hasValue()
  - self.?text.orValue(self.absent) == 'héllo' && !optional.ofNonZeroValue('').hasValue()
  - |-
    "\'" == "'" && '\"' == '"' && """a"b""".size() == 3 && r'\d'.size() == 2 // it's a comment
      && r"""\.""" == '\\.'
  - "!self.text.matches('^\\\\w+$') && 'a{'.matches('a{') && self.text.find('l+') == 'll'"
  - "'a1b22'.findAll('[0-9]+') == ['1', '22'] && 'a1b22'.findAll('[0-9]+', 1) == ['1']"
  - "'abc'.split('') == ['a', 'b', 'c'] && 'a,b,c'.split(',', 2) == ['a', 'b,c'] && ''.split(',') == ['']"
  - "'aaa'.replace('a', 'b', -1) == 'bbb' && 'aaa'.replace('a', 'b', 1) == 'baa' && ['a', 'b'].join('-') == 'a-b'"
  - self.text.substring(1, 2) == 'é' && self.text.indexOf('l') == 2 && ' A '.trim().lowerAscii() == 'a'
  - "'%s has %d'.format([self.text, 2]) == 'héllo has 2' && string(true) == 'true' && bool('true') && int('1') == 1"
  - self.numbers.sum() == 6 && self.numbers.min() == 1 && self.numbers.max() == 3 && !self.numbers.isSorted()
  - sets.contains(self.numbers, [1]) && sets.intersects(self.set, ['a']) && self.numbers.indexOf(1) == 1
  - url('http://localhost:80/a b?k=1&k=2').getScheme() == 'http' && url('http://localhost:80').getPort() == '80'
  - url('https://[::1]:1/a b?k=1&k=2').getQuery()['k'] == ['1', '2'] && url('https://[::1]:1').getHostname() == '::1'
  - url('/a b').getEscapedPath() == '/a%20b' && isURL('/a') && !isURL('example.com') && !isURL('https://a:b')
  - isIP('::1') && ip('192.0.2.1').family() == 4 && cidr('192.0.2.0/24').containsIP('192.0.2.1') && !isCIDR('a')
  - ip.isCanonical('::1') && string(ip('192.0.2.1')) == '192.0.2.1' && cidr('192.0.2.0/24').ip() == ip('192.0.2.0')
  - quantity('1Gi').isGreaterThan(quantity('1G')) && quantity('500m').add(quantity('0.5')) == quantity('1')
  - isQuantity('1e3') && !isQuantity('1 G') && quantity('2k').asInteger() == 2000
  - isSemver('1.2.3') && semver('1.2.3').isLessThan(semver('1.10.0')) && semver('1.2.3').minor() == 2
  - "!format.dns1123Label().validate('a').hasValue() && format.dns1123Label().validate('A').hasValue()"
  - format.named('dns1123Label').value().validate('a') == optional.none()
fail:
  - self.text.size() == 6
  - self.absent == 'a'
  - self.empty == 'a'
  - self.noRow.size == 1
  - self.labels['b'] == 'a'
  - self.numbers[3] == 1
  - self.rows.all(row, row.size == 1)
  - self.rows.exists(row, row.size == 2)
  - self.rows.filter(row, row.size == 1).size() == 1
  - self.port > 0
  - int(self.text) > 0
  - duration(self.text) > duration('0s')
  - duration('1h' + self.text) > duration('0s')
  - url(self.text).getHost() == ''
  - quantity(self.text).isInteger()
  - self.?absent.value() == 'a'
  - 1 / (self.max__dash__age - 3) == 0
  - self.text.substring(9) == ''
# An API server evaluates these, and finds that they hold.
unchecked:
  - self.since.getHours('Europe/Paris') == 11
  - self.labels.transformMap(key, value, 1).size() == 2
  - quantity('1e40').isGreaterThan(quantity('1n'))
do_not_compile:
  - self.text ==
  - self.text = 'a'
  - self.text == 'a
  - (self.text == 'a'
  - self.text == 'a' and true
  - self..text
  - self.numbers.all(n > 0)
  - self.numbers.all(1, true)
  - "self.labels['a' == '' ? {"
  - has(self)
  - self.txet == 'a'
  - has(self.row.other)
  - self.rows.all(row, row.other == 1)
  - self.max-age == 3
  - text == 'a'
  - self.text.length() > 0
  - self.text == 1
  - self.ratio == 1
  - self.text > 1
  - self.text && true
  - self.text + 1 == 'a'
  - self.text
  - self.snake_case.startsWith('a')
  - self.snake_case.size() > 0
  - self.text.matches('(?=a)')
  - self.text.all(letter, true)
  - self.wait > '1s'
