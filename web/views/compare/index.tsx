import type { VNode } from 'preact';
import { Heading } from '../../components/Card.tsx';

export default function Compare(): VNode {
  return <Heading title="How do devices compare?" />;
}
