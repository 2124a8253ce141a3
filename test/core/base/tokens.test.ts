import assert from 'node:assert/strict';
import { estimateTokens } from '../../../src/core/base/tokens';

/** Each text with its count under the o200k_base tokenizer. */
const SAMPLES: Record<string, [string, number]> = {
  Japanese: [
    '現在は配送ラベルの印刷機能を実装しています。住所の検証は完了しましたが、海外向けの郵便番号にはまだ対応していません。次は料金計算のテストを追加します。',
    51,
  ],
  'simplified Chinese': [
    '目前正在实现运单标签的打印功能。地址校验已经完成，但还不支持海外的邮政编码。下一步是为运费计算补充测试。',
    36,
  ],
  'traditional Chinese': [
    '目前正在實作運單標籤的列印功能。地址驗證已經完成，但還不支援海外的郵遞區號。下一步是為運費計算補充測試。',
    46,
  ],
  Korean: [
    '현재 배송 라벨 인쇄 기능을 구현하고 있습니다. 주소 검증은 끝났지만 해외 우편번호는 아직 지원하지 않습니다. 다음에는 요금 계산 테스트를 추가합니다.',
    39,
  ],
};

describe('estimateTokens', () => {
  for (const [language, [text, counted]] of Object.entries(SAMPLES)) {
    it(`is near a real tokenizer for ${language}, where characters / 4 is far too low`, () => {
      const ratio = estimateTokens(text) / counted;
      assert.ok(ratio >= 0.95 && ratio <= 1.4, String(ratio));
      assert.ok(text.length / 4 / counted < 0.6);
    });
  }
});
