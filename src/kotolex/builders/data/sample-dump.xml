<mediawiki xmlns="http://www.mediawiki.org/xml/export-0.11/" version="0.11" xml:lang="ja">
  <!-- A sample written for kotolex in the shape of a dump. It holds no Wikipedia text. -->
  <siteinfo><dbname>sample</dbname></siteinfo>
  <page>
    <title>ソビエト連邦</title><ns>0</ns><id>1</id>
    <revision><text xml:space="preserve">{{基礎情報 過去の国
| 首都 = [[モスクワ]]
}}
'''ソビエト社会主義共和国連邦'''（ソビエトしゃかいしゅぎきょうわこくれんぽう）は、ユーラシアの北部に1991年まであった[[社会主義国|社会主義国家]]である。略称は'''ソ連'''、'''ソ連邦'''。

== 歴史 ==
1922年に成立した。

[[Category:かつて存在したヨーロッパの国家]]
[[Category:冷戦]]</text></revision>
  </page>
  <page>
    <title>国際連合</title><ns>0</ns><id>2</id>
    <revision><text xml:space="preserve">'''国際連合'''（こくさいれんごう、{{lang-en|United Nations}}）は、平和を保つために1945年に作られた[[国際機関]]である。略称は'''国連'''。

[[Category:国際機関]]</text></revision>
  </page>
  <page>
    <title>福澤諭吉</title><ns>0</ns><id>3</id>
    <revision><text xml:space="preserve">'''福澤 諭吉'''（ふくざわ ゆきち）は、幕末から明治にかけて活動した日本の[[思想家]]、[[教育者]]。

== 主な著書 ==
* 『[[西洋事情]]』
* 『[[文明論之概略]]』

[[Category:日本の思想家]]
[[Category:1835年生]]</text></revision>
  </page>
  <page>
    <title>人工知能</title><ns>0</ns><id>4</id>
    <revision><text xml:space="preserve">'''人工知能'''（じんこうちのう、略称: '''AI'''）は、推論や学習を計算機に行わせる[[技術]]である。</text></revision>
  </page>
  <page>
    <title>人工授精</title><ns>0</ns><id>5</id>
    <revision><text xml:space="preserve">'''人工授精'''（じんこうじゅせい、略称: '''AI'''）は、人の手を借りて受精を助ける[[技術]]である。</text></revision>
  </page>
  <page>
    <title>AI</title><ns>0</ns><id>6</id>
    <revision><text xml:space="preserve">'''AI'''
* [[人工知能]]
* [[人工授精]]
{{aimai}}</text></revision>
  </page>
  <page>
    <title>国際オリンピック委員会</title><ns>0</ns><id>7</id>
    <revision><text xml:space="preserve">'''国際オリンピック委員会'''（略称: '''IOC'''）は、オリンピックを主催する[[団体]]である。</text></revision>
  </page>
  <page>
    <title>制御の反転</title><ns>0</ns><id>8</id>
    <revision><text xml:space="preserve">'''制御の反転'''（{{lang-en|Inversion of Control}}、'''IoC'''）は、呼び出す側と呼ばれる側を入れ替える設計[[手法]]である。</text></revision>
  </page>
  <page>
    <title>マーキュリー (神)</title><ns>0</ns><id>9</id>
    <revision><text xml:space="preserve">'''マーキュリー'''は、ローマ神話で商いを守る[[神]]である。</text></revision>
  </page>
  <page>
    <title>マーキュリー (自動車)</title><ns>0</ns><id>10</id>
    <revision><text xml:space="preserve">'''マーキュリー'''は、かつてアメリカで売られた乗用車の[[ブランド]]である。</text></revision>
  </page>
  <page>
    <title>紅茶</title><ns>0</ns><id>11</id>
    <revision><text xml:space="preserve">'''紅茶'''（こうちゃ）は、茶の葉をよく発酵させて作る[[茶]]の一種である。

== 生産地 ==
* [[インド]]
* [[ケニア]]

== 関連項目 ==
* [[緑茶]]

[[Category:茶]]</text></revision>
  </page>
  <page>
    <title>日本の川の一覧</title><ns>0</ns><id>12</id>
    <revision><text xml:space="preserve">日本を流れる川を挙げる。

== さ行 ==
* [[信濃川]]
* [[四万十川]]

== た行 ==
* [[利根川]]
* [[天竜川]]</text></revision>
  </page>
  <page>
    <title>オーストリア</title><ns>0</ns><id>13</id>
    <revision><text xml:space="preserve">'''オーストリア共和国'''、通称'''オーストリア'''は、ヨーロッパの内陸にある[[国家]]である。

[[Category:ヨーロッパの国]]</text></revision>
  </page>
  <page>
    <title>オーストラリア</title><ns>0</ns><id>14</id>
    <revision><text xml:space="preserve">'''オーストラリア連邦'''、通称'''オーストラリア'''は、南半球の大陸を占める[[国家]]である。

[[Category:オセアニアの国]]</text></revision>
  </page>
  <page>
    <title>ソ連</title><ns>0</ns><id>15</id><redirect title="ソビエト連邦" />
    <revision><text xml:space="preserve">#転送 [[ソビエト連邦]]</text></revision>
  </page>
  <page>
    <title>ソヴィエト連邦</title><ns>0</ns><id>16</id><redirect title="ソビエト連邦" />
    <revision><text xml:space="preserve">#転送 [[ソビエト連邦]]</text></revision>
  </page>
  <page>
    <title>ソ連邦</title><ns>0</ns><id>17</id><redirect title="ソ連" />
    <revision><text xml:space="preserve">#転送 [[ソ連]]</text></revision>
  </page>
  <page>
    <title>ソ連の歴史</title><ns>0</ns><id>18</id><redirect title="ソビエト連邦" />
    <revision><text xml:space="preserve">#転送 [[ソビエト連邦#歴史]]</text></revision>
  </page>
  <page>
    <title>国連</title><ns>0</ns><id>19</id><redirect title="国際連合" />
    <revision><text xml:space="preserve">#転送 [[国際連合]]</text></revision>
  </page>
  <page>
    <title>福沢諭吉</title><ns>0</ns><id>20</id><redirect title="福澤諭吉" />
    <revision><text xml:space="preserve">#転送 [[福澤諭吉]]</text></revision>
  </page>
  <page>
    <title>学問のすゝめ</title><ns>0</ns><id>21</id><redirect title="福澤諭吉" />
    <revision><text xml:space="preserve">#転送 [[福澤諭吉]]</text></revision>
  </page>
  <page>
    <title>IOC</title><ns>0</ns><id>22</id><redirect title="国際オリンピック委員会" />
    <revision><text xml:space="preserve">#転送 [[国際オリンピック委員会]]</text></revision>
  </page>
  <page>
    <title>IoC</title><ns>0</ns><id>23</id><redirect title="制御の反転" />
    <revision><text xml:space="preserve">#転送 [[制御の反転]]</text></revision>
  </page>
  <page>
    <title>日本の河川</title><ns>0</ns><id>24</id><redirect title="日本の川の一覧" />
    <revision><text xml:space="preserve">#転送 [[日本の川の一覧]]</text></revision>
  </page>
  <page>
    <title>Category:日本の思想家</title><ns>14</ns><id>25</id>
    <revision><text xml:space="preserve">[[Category:思想家]]
[[Category:日本の思想]]</text></revision>
  </page>
</mediawiki>
